//! The round constants.

use aes_round::__internal::Bytes16;

/// The paper's Table 1: digits of pi, except that entry 7 is one digit out of step.
const TABLE_1: [u128; 15] = [
    0x243f6a88_85a308d3_13198a2e_03707344,
    0xa4093822_299f31d0_082efa98_ec4e6c89,
    0x452821e6_38d01377_be5466cf_34e90c6c,
    0xc0ac29b7_c97c50dd_3f84d5b5_b5470917,
    0x9216d5d9_8979fb1b_d1310ba6_98dfb5ac,
    0x2ffd72db_d01adfb7_b8e1afed_6a267e96,
    0xba7c9045_f12c7f99_24a19947_b3916cf7,
    0x801f2e28_58efc166_36920d87_1574e690,
    0xa458fea3_f4933d7e_0d95748f_728eb658,
    0x718bcd58_82154aee_7b54a41d_c25a59b5,
    0x9c30d539_2af26013_c5d1b023_286085f0,
    0xca417918_b8db38ef_8e79dcb0_603a180e,
    0x6c9e0e8b_b01e8a3e_d71577c1_bd314b27,
    0x78af2fda_55605c60_e65525f3_aa55ab94,
    0x57489862_63e81440_55ca396a_2aab10b6,
];

/// `RC` in memory order: little-endian, or for the TCHES edition with its 32-bit groups reversed.
pub(crate) const fn round_constants(tches: bool) -> [Bytes16; 15] {
    const GROUPS_0_AND_2: u128 = 0xffff_ffff_0000_0000_ffff_ffff;
    let mut constants = [[0; 16]; 15];
    let mut r = 0;
    while r < 15 {
        let mut value = TABLE_1[r];
        if tches {
            value = value.rotate_left(64);
            value = (value & GROUPS_0_AND_2) << 32 | (value >> 32) & GROUPS_0_AND_2;
        }
        constants[r] = value.to_le_bytes();
        r += 1;
    }
    constants
}
