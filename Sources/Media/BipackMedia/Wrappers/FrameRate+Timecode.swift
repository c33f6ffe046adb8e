import BipackCore
import CFFmpeg

extension FrameRate {
    /// The seconds from 00:00:00:00 to a timecode, which may be in drop-frame form. Nil if it is none at this rate.
    func time(ofTimecode text: String) -> Rational? {
        guard let top = Int32(exactly: perSecond.numerator), let bottom = Int32(exactly: perSecond.denominator) else {
            return nil
        }
        var timecode = AVTimecode()
        let status = av_timecode_init_from_string(&timecode, AVRational(num: top, den: bottom), text, nil)
        return status < 0 ? nil : instant(ofFrame: Int(timecode.start))
    }
}
