import BipackProject

/// A piece of a project file: a number, a text, a flag, a list or an object. Write one as a Swift literal.
///
/// It keeps the order of keys and the digits of numbers as they were written, though neither counts for `==`.
public struct ProjectValue: Hashable, Sendable, CustomStringConvertible {
    package var json: JSON

    package init(_ json: JSON) { self.json = json }

    /// A number. One that is not finite is an error when the project is checked.
    public init(_ number: Double) { json = number.isFinite ? JSON(number) : .string("\(number)") }
    /// A text.
    public init(_ text: String) { json = .string(text) }
    /// A flag.
    public init(_ flag: Bool) { json = .bool(flag) }
    /// A list.
    public init(elements: [ProjectValue]) { json = .array(elements.map(\.json)) }

    /// The value if it is a number.
    public var number: Double? { json.double }
    /// The value if it is a text.
    public var text: String? { json.string }
    /// The value if it is a flag.
    public var flag: Bool? { json.flag }
    /// The values if it is a list.
    public var elements: [ProjectValue]? { json.elements?.map(ProjectValue.init) }
    /// The keys, in their order, if it is an object. To build one, start with `[:]` and set its keys.
    public var names: [String]? { json.members?.map(\.key) }
    /// The value as JSON, on one line.
    public var description: String { json.description }

    /// The value of a key, if this is an object that has it. Setting nil removes the key.
    public subscript(key: String) -> ProjectValue? {
        get { json[key].map(ProjectValue.init) }
        set { json[key] = newValue?.json }
    }

    /// Whether the two mean the same.
    public static func == (a: ProjectValue, b: ProjectValue) -> Bool {
        a.json == b.json || a.json.plain == b.json.plain
    }
    /// Values that are equal have one hash.
    public func hash(into hasher: inout Hasher) { hasher.combine(json.plain) }
}

extension ProjectValue: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringInterpolation,
    ExpressibleByBooleanLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    /// From a floating-point literal.
    public init(floatLiteral number: Double) { self.init(number) }
    /// From an integer literal.
    public init(integerLiteral number: Int) { json = JSON(number) }
    /// From a string literal.
    public init(stringLiteral text: String) { json = .string(text) }
    /// From a Boolean literal.
    public init(booleanLiteral flag: Bool) { json = .bool(flag) }
    /// From an array literal.
    public init(arrayLiteral elements: ProjectValue...) { json = .array(elements.map(\.json)) }
    /// From a dictionary literal.
    public init(dictionaryLiteral members: (String, ProjectValue)...) {
        json = .object(members.map { JSON.Member($0, $1.json) })
    }
}

/// A Swift value that stands for a piece of a project file.
public protocol ProjectValueConvertible: Sendable {
    /// How the file writes it.
    var projectValue: ProjectValue { get }
}

extension ProjectValue {
    /// An object of those keys that have a value.
    init(keys: KeyValuePairs<String, (any ProjectValueConvertible)?>) {
        json = .object(keys.compactMap { key, value in value.map { JSON.Member(key, $0.projectValue.json) } })
    }

    init(list: some Sequence<some ProjectValueConvertible>) { json = .array(list.map(\.projectValue.json)) }
}

extension JSON {
    /// With its keys sorted, and one spelling for each number.
    fileprivate var plain: JSON {
        switch self {
        case .number: double.map { JSON($0) } ?? self
        case .array(let elements): .array(elements.map(\.plain))
        case .object(let members): .object(members.map { Member($0.key, $0.value.plain) }.sorted { $0.key < $1.key })
        default: self
        }
    }
}
