//! The one list of the family's types, which the tests, the tools and the fuzz targets share.

/// `each!(kind => call(arguments))` is the array of `call::<T>(arguments)` for each type of a kind.
/// Without the arguments, it is the array of those functions.
///
/// A permutation or a fixed hash comes with its size, as in `call::<T, N>`.
#[macro_export]
macro_rules! each {
    (permutation => $($call:tt)*) => { $crate::each!(@ ($($call)*)
        [::areion::Areion256, 32] [::areion::Areion512, 64]
        [::areion::tches::Areion256, 32] [::areion::tches::Areion512, 64]
        [::haraka::Pi256, 32] [::haraka::Pi512, 64] [::haraka::Pi256R6, 32] [::haraka::Pi512R6, 64]
        [::simpira::Simpira256, 32] [::simpira::Simpira512, 64]
    ) };
    (fixed_hash => $($call:tt)*) => { $crate::each!(@ ($($call)*)
        [::areion::Areion256Dm, 32] [::areion::Areion512Dm, 64]
        [::areion::tches::Areion256Dm, 32] [::areion::tches::Areion512Dm, 64]
        [::haraka::Haraka256, 32] [::haraka::Haraka512, 64]
        [::haraka::Haraka256R6, 32] [::haraka::Haraka512R6, 64]
        [::simpira::Simpira256Dm, 32] [::simpira::Simpira512Dm, 64]
    ) };
    (digest_many => $($call:tt)*) => { $crate::each!(@ ($($call)*)
        [::areion::Areion512Md] [::areion::Areion512MdLen32] [::haraka::Haraka512Md] [::simpira::Simpira512Md]
    ) };
    (aes_hash => $($call:tt)*) => { $crate::each!(@ ($($call)*)
        [::aes_hashes::AbreastDm] [::aes_hashes::DaviesMeyer] [::aes_hashes::Hirose]
        [::aes_hashes::KnudsenPreneel] [::aes_hashes::LaneStar] [::aes_hashes::Lp231] [::aes_hashes::Lp362]
        [::aes_hashes::LuffaStar] [::aes_hashes::Mdc2] [::aes_hashes::Mjh] [::aes_hashes::MjhDouble]
        [::aes_hashes::Qpb] [::aes_hashes::Peyrin1] [::aes_hashes::Peyrin2] [::aes_hashes::ShrimptonStam]
    ) };
    (swifftx => $($call:tt)*) => { $crate::each!(@ ($($call)*)
        [::swifftx::Swifftx224] [::swifftx::Swifftx256] [::swifftx::Swifftx384] [::swifftx::Swifftx512]
    ) };
    (rocca => $($call:tt)*) => { $crate::each!(@ ($($call)*)
        [::rocca::RoccaS] [::rocca::RoccaS96] [::rocca::Rocca2023] [::rocca::Rocca2021]
    ) };
    (opp => $($call:tt)*) => { $crate::each!(@ ($($call)*)
        [::areion::Areion256Opp] [::areion::Areion512Opp]
    ) };
    (block_cipher => $($call:tt)*) => { $crate::each!(@ ($($call)*)
        [::rijndael256::Rijndael256] [::rijndael256::Rijndael256Key192] [::rijndael256::Rijndael256Key128]
    ) };
    (@ ($call:ident) $([$($generics:tt)*])*) => { [$($call::<$($generics)*>),*] };
    (@ ($call:ident $arguments:tt) $([$($generics:tt)*])*) => { [$($call::<$($generics)*> $arguments),*] };
}
