import BipackProject

/// One operation on a project's timeline, for `Project.applying`. Its times are the project's, and go to the first frame
/// that is not before them.
///
/// Without ripple, nothing else moves, and every frame that remains stays as it was. With ripple, the layers that come
/// later in the same parent move up or back, and so does whatever is timed by them or by the project's end.
public struct ProjectEdit: Hashable, Sendable {
    let edit: Edit

    private init(_ edit: Edit) { self.edit = edit }

    /// Cuts a layer in two, which changes no frame and no sample. In a transition, both of its layers are cut, and so
    /// are the layers that a matte serves. The later part gets a new id, such as `talk-2`, if the layer has one.
    public static func split(_ layer: LayerAddress, at time: MediaTime) -> Self {
        Self(.split(layer.locator, at: time.json))
    }

    /// Makes a layer begin with what it shows at a time, which may be before its start. With ripple it starts when it did.
    public static func trimStart(of layer: LayerAddress, to time: MediaTime, ripple: Bool = false) -> Self {
        Self(.trimStart(layer.locator, to: time.json, ripples: ripple))
    }

    /// Makes a layer end at a time, which may be after its end.
    public static func trimEnd(of layer: LayerAddress, to time: MediaTime, ripple: Bool = false) -> Self {
        Self(.trimEnd(layer.locator, to: time.json, ripples: ripple))
    }

    /// Moves the cut at a layer's start, with its transition: one side gains what the other loses. Below 0 is earlier.
    public static func roll(cutInto layer: LayerAddress, by shift: MediaTime) -> Self {
        Self(.roll(layer.locator, by: shift.json))
    }

    /// Plays a later stretch of a clip's file in the same place, or an earlier one for a shift below 0.
    public static func slip(_ clip: LayerAddress, by shift: MediaTime) -> Self {
        Self(.slip(clip.locator, by: shift.json))
    }

    /// Plays the same stretch of a clip's file at another speed. The clip gets the length that this takes, a sequence
    /// closes up or makes room, and its keyframes and timed effects stay on the footage that they were on.
    public static func setSpeed(of clip: LayerAddress, to speed: Double) -> Self {
        Self(.setSpeed(clip.locator, speed.projectValue.json))
    }

    /// Plays the same stretch of a clip's file backwards, or forwards again.
    public static func setReversed(_ clip: LayerAddress, _ isReversed: Bool = true) -> Self {
        Self(.setReversed(clip.locator, isReversed))
    }

    /// Moves a layer to start at a time. What is timed by it follows. In a sequence it can move only within its gaps.
    public static func move(_ layer: LayerAddress, to start: MediaTime) -> Self {
        Self(.move(layer.locator, parent: nil, place: nil, start: start.json))
    }

    /// Moves a layer to another place among the layers of its parent, or into another parent. A sequence closes up behind
    /// it, and makes room for it.
    ///
    /// - Parameters:
    ///   - parent: Nil is its own.
    ///   - place: Its index there afterwards. Nil is the top of another parent, or the end of another sequence.
    ///   - start: Nil keeps its time. A sequence takes none.
    public static func move(
        _ layer: LayerAddress, into parent: LayerAddress? = nil, at place: Int? = nil, start: MediaTime? = nil
    )
        -> Self
    {
        Self(.move(layer.locator, parent: parent?.locator, place: place, start: start?.json))
    }

    /// Takes a layer out. Without ripple it leaves a gap.
    public static func delete(_ layer: LayerAddress, ripple: Bool = false) -> Self {
        Self(.delete(layer.locator, ripples: ripple))
    }

    /// Cuts a stretch of time out of all the layers and chapters, and closes up. Every frame that remains stays as it was.
    ///
    /// - Parameter scope: A group or a sequence, to cut only its layers. That ripples.
    public static func remove(from start: MediaTime, to end: MediaTime, within scope: LayerAddress = .project) -> Self {
        Self(.remove([Edit.Span(from: start.json, to: end.json)], within: scope.locator))
    }

    /// The same for many stretches at once, in seconds of the project as it is before the edit. They may overlap.
    public static func remove(_ ranges: [Range<Double>], within scope: LayerAddress = .project) -> Self {
        let spans = ranges.map { Edit.Span(from: $0.lowerBound.projectValue.json, to: $0.upperBound.projectValue.json) }
        return Self(.remove(spans, within: scope.locator))
    }

    /// Lays a copy with new ids just above a layer or, in a sequence, after it.
    public static func duplicate(_ layer: LayerAddress) -> Self { Self(.duplicate(layer.locator)) }

    /// Puts layers of one parent into a new group, where the topmost of them was. Neighbours in a sequence become a sequence.
    public static func group(_ layers: [LayerAddress], id: String? = nil) -> Self {
        Self(.group(layers.map(\.locator), id: id))
    }

    /// Puts the layers of a group or a sequence in its place. It is refused if a key of the group would be lost.
    public static func ungroup(_ group: LayerAddress) -> Self { Self(.ungroup(group.locator)) }

    /// Sets how a layer of a sequence takes over from the one before. It lasts half a second unless told otherwise.
    ///
    /// Without ripple it is centred on the cut, and the two layers play more of their files for it. With ripple the layer
    /// starts that much earlier, as in a project file.
    public static func setTransition(
        _ transition: some LayerTransition, into layer: LayerAddress, duration: MediaTime? = nil,
        easing: EasingCurve? = nil, ripple: Bool = false
    ) -> Self {
        let keys = transition.projectValue.with([
            "duration": duration ?? transition.duration, "easing": easing ?? transition.easing, "part": nil,
        ])
        return Self(.setTransition([layer.locator], keys.names == nil ? nil : keys.json, ripples: ripple))
    }

    /// Makes a transition a cut, which lies in its middle unless the sequence ripples.
    public static func removeTransition(into layer: LayerAddress, ripple: Bool = false) -> Self {
        Self(.setTransition([layer.locator], nil, ripples: ripple))
    }
}

/// What preparing a project has learnt of its media files, such as their lengths. An edit needs it, and opens no file.
public struct MediaCatalog: Sendable {
    let known: KnownMedia

    init(_ known: KnownMedia) { self.known = known }
    /// For a project that plays no file.
    public init() { known = KnownMedia() }
}

extension Project {
    /// The project after an edit. Whatever the edit need not change stays as it was written.
    ///
    /// It throws, and says why, if the edit cannot be done.
    ///
    /// - Parameter media: From any version of the project that has all its files, as `prepared.info.media`.
    public func applying(_ edit: ProjectEdit, media: MediaCatalog) throws(BipackError) -> Project {
        var edited = self
        try edited.apply(edit, media: media)
        return edited
    }

    /// The same in place. If it throws, the project is unchanged.
    ///
    /// - Returns: The layers that an editor would select: the later part, the copy, the new group, or what was edited.
    @discardableResult
    public mutating func apply(_ edit: ProjectEdit, media: MediaCatalog) throws(BipackError) -> [LayerAddress] {
        let outcome = try withBipackErrors {
            try edit.edit.applied(to: keys.json, folder: folder, media: media.known, prepared: media.known)
        }
        keys = ProjectValue(outcome.project)
        return outcome.selection.map(LayerAddress.init(places:))
    }
}

extension MediaTime {
    fileprivate var json: JSON { projectValue.json }
}
