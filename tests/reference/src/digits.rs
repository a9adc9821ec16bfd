//! Decimal places, from which the constants of Haraka and SWIFFTX are derived.

/// The digits after the point of pi.
pub const PI: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pi"));

/// The digits after the point of e.
pub const E: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/e"));
