//! The fifteen hashes, in the order of the paper.

use crate::construction::construction;
use crate::{fixed_key, variable_key};

construction! {
    /// Abreast-DM: two AES-256 calls under different keys.
    AbreastDm: id 1, state 32, block 16, calls 2, variable_key::abreast_dm
}

construction! {
    /// Davies-Meyer on Rijndael-256, keyed by the message.
    DaviesMeyer: id 2, state 32, block 32, calls 1, variable_key::davies_meyer
}

construction! {
    /// Hirose-DBL: two AES-256 calls under one key.
    Hirose: id 3, state 32, block 16, calls 1, variable_key::hirose
}

construction! {
    /// Knudsen-Preneel on the code \[4, 2, 3\]: four AES-256 calls and a 64-byte state.
    KnudsenPreneel: id 4, state 64, block 32, calls 4,
    variable_key::knudsen_preneel, variable_key::knudsen_preneel_output
}

construction! {
    /// LANE\*: the wiring of LANE on eight fixed-key Rijndael-256 calls. It is not LANE.
    LaneStar: id 5, state 32, block 64, calls 6, fixed_key::lane_star
}

construction! {
    /// LP231: three fixed-key Rijndael-256 calls.
    Lp231: id 6, state 32, block 32, calls 2, fixed_key::lp231
}

construction! {
    /// LP362: six fixed-key AES-128 calls, with **a matrix of our own** that no proof covers.
    Lp362: id 7, state 32, block 16, calls 1, fixed_key::lp362
}

construction! {
    /// Luffa\*: the wiring of Luffa on three fixed-key Rijndael-256 calls. It is not Luffa.
    LuffaStar: id 8, state 96, block 32, calls 3,
    fixed_key::luffa_star, fixed_key::luffa_star_output
}

construction! {
    /// MDC-2 on AES-128. Preimages cost about 2^128. It is not the DES-based MDC-2 of OpenSSL.
    Mdc2: id 9, state 32, block 16, calls 2, variable_key::mdc2
}

construction! {
    /// MJH: two AES-128 calls keyed by the message. Its wiring is **reconstructed**.
    Mjh: id 10, state 32, block 16, calls 1, variable_key::mjh
}

construction! {
    /// MJH-Double: MJH on AES-256. Its wiring is **reconstructed**.
    MjhDouble: id 11, state 32, block 32, calls 1, variable_key::mjh
}

construction! {
    /// QPB-DBL: one AES-256 call and two field multiplications. Its wiring is **reconstructed**.
    Qpb: id 12, state 32, block 16, calls 1, variable_key::qpb
}

construction! {
    /// Peyrin et al. (I): five AES-128 calls. Its output sums are **reconstructed**.
    Peyrin1: id 13, state 32, block 16, calls 5, variable_key::peyrin1
}

construction! {
    /// Peyrin et al. (II): five AES-256 calls. Its output sums are **reconstructed**.
    Peyrin2: id 14, state 32, block 32, calls 5, variable_key::peyrin2
}

construction! {
    /// Shrimpton-Stam: three fixed-key Rijndael-256 calls.
    ShrimptonStam: id 15, state 32, block 32, calls 2, fixed_key::shrimpton_stam
}
