// Clang's vector operators, one to a function. Swift's own SIMD operators are loops over the lanes, which the
// optimiser often leaves as single numbers. These become one instruction with AVX2, and two with SSE2 or NEON.
#ifndef BIPACK_CLANES_SHIM_H
#define BIPACK_CLANES_SHIM_H

#include <stdbool.h>
#include <stdint.h>

#define LANES static inline __attribute__((always_inline))

typedef float LaneFloats __attribute__((ext_vector_type(8)));
typedef int32_t LaneIntegers __attribute__((ext_vector_type(8)));
typedef uint16_t LaneWords __attribute__((ext_vector_type(8)));
typedef uint8_t LaneBytes __attribute__((ext_vector_type(8)));
typedef float HalfLaneFloats __attribute__((ext_vector_type(4)));
typedef uint16_t WordPairs __attribute__((ext_vector_type(16)));
typedef uint8_t RunBytes __attribute__((ext_vector_type(32)));

LANES LaneFloats lanes_repeat(float value) { return value; }
LANES LaneFloats lanes_of(float a, float b, float c, float d, float e, float f, float g, float h) {
    return (LaneFloats){a, b, c, d, e, f, g, h};
}
LANES LaneFloats lanes_add(LaneFloats a, LaneFloats b) { return a + b; }
LANES LaneFloats lanes_subtract(LaneFloats a, LaneFloats b) { return a - b; }
LANES LaneFloats lanes_multiply(LaneFloats a, LaneFloats b) { return a * b; }
LANES LaneFloats lanes_divide(LaneFloats a, LaneFloats b) { return a / b; }
LANES LaneFloats lanes_square_root(LaneFloats a) { return __builtin_elementwise_sqrt(a); }

// A comparison sets all bits of a lane or none.
LANES LaneIntegers lanes_less(LaneFloats a, LaneFloats b) { return a < b; }
LANES LaneIntegers lanes_at_most(LaneFloats a, LaneFloats b) { return a <= b; }
LANES LaneFloats lanes_choose(LaneIntegers mask, LaneFloats a, LaneFloats b) { return mask ? a : b; }
#ifdef __AVX2__
// The optimiser often leaves a comparison and a choice as two slow instructions.
LANES LaneFloats lanes_smaller(LaneFloats a, LaneFloats b) { return __builtin_ia32_minps256(a, b); }
LANES LaneFloats lanes_larger(LaneFloats a, LaneFloats b) { return __builtin_ia32_maxps256(a, b); }
#else
LANES LaneFloats lanes_smaller(LaneFloats a, LaneFloats b) { return a < b ? a : b; }
LANES LaneFloats lanes_larger(LaneFloats a, LaneFloats b) { return a > b ? a : b; }
#endif
// A bit for each lane of a comparison.
#ifdef __AVX2__
LANES int32_t lanes_mask_bits(LaneIntegers mask) { return __builtin_ia32_movmskps256((LaneFloats)mask); }
#else
LANES int32_t lanes_mask_bits(LaneIntegers mask) {
    return __builtin_reduce_or(mask & (LaneIntegers){1, 2, 4, 8, 16, 32, 64, 128});
}
#endif

LANES LaneIntegers lanes_repeat_integer(int32_t value) { return value; }
LANES LaneIntegers lanes_add_integers(LaneIntegers a, LaneIntegers b) { return a + b; }
LANES LaneIntegers lanes_multiply_integers(LaneIntegers a, LaneIntegers b) { return a * b; }
LANES LaneIntegers lanes_and(LaneIntegers a, LaneIntegers b) { return a & b; }
LANES LaneIntegers lanes_or(LaneIntegers a, LaneIntegers b) { return a | b; }
LANES LaneIntegers lanes_xor(LaneIntegers a, LaneIntegers b) { return a ^ b; }
LANES LaneIntegers lanes_clamp_integers(LaneIntegers a, LaneIntegers limit) {
    return __builtin_elementwise_min(__builtin_elementwise_max(a, (LaneIntegers)0), limit);
}
LANES LaneIntegers lanes_shift_left(LaneIntegers a, int32_t bits) { return a << bits; }
LANES LaneIntegers lanes_shift_right(LaneIntegers a, int32_t bits) { return a >> bits; }

// These take each lane as two numbers of 16 bits, without signs. A difference stops at 0.
#define ON_PAIRS(name, operation) \
    LANES LaneIntegers name(LaneIntegers a, LaneIntegers b) { return (LaneIntegers)operation((WordPairs)a, (WordPairs)b); }

ON_PAIRS(lanes_smaller_of_pairs, __builtin_elementwise_min)
ON_PAIRS(lanes_larger_of_pairs, __builtin_elementwise_max)
ON_PAIRS(lanes_subtract_pairs, __builtin_elementwise_sub_sat)

LANES LaneIntegers lanes_repeat_low_words(LaneIntegers a) {
    WordPairs words = (WordPairs)a;
    return (LaneIntegers)__builtin_shufflevector(words, words, 0, 0, 2, 2, 4, 4, 6, 6, 8, 8, 10, 10, 12, 12, 14, 14);
}

LANES LaneIntegers lanes_bits(LaneFloats a) { return (LaneIntegers)a; }
LANES LaneIntegers lanes_bits_of_bytes(RunBytes a) { return (LaneIntegers)a; }
LANES LaneFloats lanes_from_bits(LaneIntegers a) { return (LaneFloats)a; }
LANES LaneIntegers lanes_truncate(LaneFloats a) { return __builtin_convertvector(a, LaneIntegers); }
LANES LaneFloats lanes_from_integers(LaneIntegers a) { return __builtin_convertvector(a, LaneFloats); }
LANES LaneIntegers lanes_from_bytes(LaneBytes a) { return __builtin_convertvector(a, LaneIntegers); }
LANES LaneIntegers lanes_from_words(LaneWords a) { return __builtin_convertvector(a, LaneIntegers); }
LANES LaneBytes lanes_to_bytes(LaneIntegers a) { return __builtin_convertvector(a, LaneBytes); }
LANES LaneWords lanes_to_words(LaneIntegers a) { return __builtin_convertvector(a, LaneWords); }

// Lanes 0 to 7 are those of `a`, and 8 to 15 those of `b`.
#define SHUFFLE(name, ...) \
    LANES LaneFloats name(LaneFloats a, LaneFloats b) { return __builtin_shufflevector(a, b, __VA_ARGS__); }

SHUFFLE(lanes_evens, 0, 2, 4, 6, 8, 10, 12, 14)
SHUFFLE(lanes_odds, 1, 3, 5, 7, 9, 11, 13, 15)
SHUFFLE(lanes_zip_first, 0, 8, 1, 9, 2, 10, 3, 11)
SHUFFLE(lanes_zip_second, 4, 12, 5, 13, 6, 14, 7, 15)
SHUFFLE(lanes_low_halves, 0, 1, 2, 3, 8, 9, 10, 11)
SHUFFLE(lanes_high_halves, 4, 5, 6, 7, 12, 13, 14, 15)
SHUFFLE(lanes_zip_low_of_halves, 0, 8, 1, 9, 4, 12, 5, 13)
SHUFFLE(lanes_zip_high_of_halves, 2, 10, 3, 11, 6, 14, 7, 15)
SHUFFLE(lanes_low_pairs_of_halves, 0, 1, 8, 9, 4, 5, 12, 13)
SHUFFLE(lanes_high_pairs_of_halves, 2, 3, 10, 11, 6, 7, 14, 15)

// Each lane takes the lane of `a` that it names. Only where that is one instruction is it worth using.
#ifdef __AVX2__
LANES bool lanes_pick_is_quick(void) { return true; }
LANES LaneFloats lanes_pick(LaneFloats a, LaneIntegers lanes) { return __builtin_ia32_permvarsf256(a, lanes); }
#else
LANES bool lanes_pick_is_quick(void) { return false; }
LANES LaneFloats lanes_pick(LaneFloats a, LaneIntegers lanes) { return __builtin_shufflevector(a, lanes); }
#endif

// The bytes of four lots of lanes, one after another, each clamped between two bytes.
LANES RunBytes lanes_to_run_of_bytes(
    LaneIntegers a, LaneIntegers b, LaneIntegers c, LaneIntegers d, uint8_t lowest, uint8_t highest) {
    RunBytes run;
#ifdef __AVX2__
    LaneIntegers halves =
        (LaneIntegers)__builtin_ia32_packuswb256(__builtin_ia32_packssdw256(a, b), __builtin_ia32_packssdw256(c, d));
    run = (RunBytes)__builtin_shufflevector(halves, halves, 0, 4, 1, 5, 2, 6, 3, 7);
#else
    LaneBytes parts[] = {
        lanes_to_bytes(lanes_clamp_integers(a, 255)), lanes_to_bytes(lanes_clamp_integers(b, 255)),
        lanes_to_bytes(lanes_clamp_integers(c, 255)), lanes_to_bytes(lanes_clamp_integers(d, 255))};
    __builtin_memcpy(&run, parts, sizeof run);
#endif
    return __builtin_elementwise_min(__builtin_elementwise_max(run, (RunBytes)lowest), (RunBytes)highest);
}

// Interleaves the first or the second eight bytes of each half.
#define ZIP_TWO(n) n, n + 32, n + 1, n + 33
#define ZIP_EIGHT(n) ZIP_TWO(n), ZIP_TWO(n + 2), ZIP_TWO(n + 4), ZIP_TWO(n + 6)
LANES RunBytes lanes_zip_low_bytes(RunBytes a, RunBytes b) {
    return __builtin_shufflevector(a, b, ZIP_EIGHT(0), ZIP_EIGHT(16));
}
LANES RunBytes lanes_zip_high_bytes(RunBytes a, RunBytes b) {
    return __builtin_shufflevector(a, b, ZIP_EIGHT(8), ZIP_EIGHT(24));
}

// In each lane, the product of the low 16 bits plus that of the high 16 bits, all with signs.
LANES LaneIntegers lanes_multiply_pairs(LaneIntegers a, LaneIntegers b) {
#ifdef __AVX2__
    return __builtin_ia32_pmaddwd256(a, b);
#else
    return (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16);
#endif
}

LANES LaneFloats lanes_join(HalfLaneFloats a, HalfLaneFloats b) {
    LaneFloats joined = __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7);
#ifdef __AVX2__
    // This hides the halves from the optimiser, which would otherwise work on each alone, in twice the instructions.
    __asm__("" : "+x"(joined));
#endif
    return joined;
}

#undef ZIP_EIGHT
#undef ZIP_TWO
#undef SHUFFLE
#undef ON_PAIRS
#undef LANES
#endif
