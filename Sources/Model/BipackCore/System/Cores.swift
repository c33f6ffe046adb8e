import CSystem

/// The cores that this process may use: those it can be scheduled on, or fewer under a container's quota.
package let usableCores: Int = min(max(1, Int(bipack_schedulable_cores())), coresInQuota() ?? .max)

private func coresInQuota() -> Int? {
    guard let bytes = try? InputFile("/sys/fs/cgroup/cpu.max").read(upTo: 64) else { return nil }
    let numbers = String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
    guard numbers.count == 2, numbers.allSatisfy({ $0 > 0 }) else { return nil }
    return Rational(numbers[0], numbers[1]).ceiling
}
