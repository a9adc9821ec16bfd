//! What must not compile with default features. Each list has a twin that does, so that a typo cannot pass.

/// Sealing a stream takes a nonce prefix, so it needs `hazmat`. Opening does not.
///
/// ```
/// use rocca::stream::{NoncePrefix, Reader, Segments};
/// fn open<C: rocca::AeadBatch + Clone>(cipher: C, prefix: &NoncePrefix<C>) {
///     _ = Segments::new(cipher.clone(), prefix, b"", 9).unwrap().open(0, true, &[], &mut []);
///     _ = Reader::new(cipher, prefix, b"", 9, std::io::empty());
/// }
/// _ = (open::<rocca::RoccaS96>, open::<areion::Areion256Opp>);
/// ```
///
/// ```compile_fail,E0599
/// _ = rocca::stream::Writer::<rocca::RoccaS, Vec<u8>>::new;
/// ```
///
/// ```compile_fail,E0599
/// _ = areion::stream::Segments::<areion::Areion256Opp>::seal;
/// ```
pub mod streams {}

/// A cipher that claims to save more than its fixed steps take would leave most of a group's lanes empty.
///
/// ```
/// use aead_batch::__internal::Costs;
/// const _: usize = Costs { live_words: 3, fixed: 256, saved: 256, is_serial: false }.fewest(8);
/// ```
///
/// ```compile_fail,E0080
/// use aead_batch::__internal::Costs;
/// const _: usize = Costs { live_words: 3, fixed: 256, saved: 257, is_serial: false }.fewest(8);
/// ```
pub mod costs {}
