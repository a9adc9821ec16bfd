//! The constants that come from the digits of e.

use hex_literal::hex;

/// Decimal places 3 to 21, as a big-endian integer.
pub(crate) const DEFAULT_SALT: [u8; 8] = 8_281_828_459_045_235_360_u64.to_be_bytes();

/// From place 422 on, modulo 256 and without repeats. The last two entries are swapped.
pub const SBOX: [u8; 256] = hex!(
    "7dd1700bfa3918c3f3bba7d484253b3c2c15699af927fb0252baa84b20b58b3a"
    "888e26cb715eafad0caca193c678cefc2a76171f62c22e9911376540fda003c1"
    "ca48e29b81e41c01ec687a5a50f80ea3e8612ba2ebcf8c3db495130846ab917b"
    "ea55679ddd296a8f9f224ef257d2a9bd38165f4cf79e1b2f30c741245cbf05f6"
    "0a31a54521336b6d6c86e1a4e6929cdfe7be28e3fe064d98800496363e144a34"
    "d3d5db44cdf554dc8909904287ff7e565d59d72375199773836453a61ed8b049"
    "3fefbc7f43f0c9720f63792dc0da66c832de4707b8e91dc4857482cc6051770d"
    "aa35ed587c5bb9946e8db1c5b7eeb6ae10e0d6d9e54ff11200d0f41a6f8ab3b2"
);

// Each is the compression of the master IV and the digest size.
pub(crate) const IV_224: [u8; 65] = hex!(
    "25f28402a7519eed714da23c41ec6cf66548be6d3acd630672a968722692798e"
    "3b62e95448e316c71166c69118b22501d7f54278e6c171fda5da428631e77ccc"
    "00"
);

pub(crate) const IV_256: [u8; 65] = hex!(
    "fa322a280ee93530e32aedbbd378d1ea1b90043df3f41df725a2460be7c43506"
    "c1f05e7ecc84682e721d036876b8c903394d5b651f9b54c7e427c62af8c6c9b2"
    "08"
);

pub(crate) const IV_384: [u8; 65] = hex!(
    "2891c164cdab2f4cfe0ac429a5cfc84f6d0d4bc911ac40a2d9165827331edc97"
    "8549d8e9b8cb4d00f80d1cc71e93e8f2e37ca9ae0e2d1b57fe494488879f5398"
    "00"
);

pub(crate) const IV_512: [u8; 65] = hex!(
    "c37ec5a79d72637ed069c85a47c3908a8e7a7b7418d6a8adcbb7c2d266758a2a"
    "7276842123958fa3a3b7f3af4816c9ff66f316bbd3a7ef4ca44650b6b5d409b9"
    "00"
);
