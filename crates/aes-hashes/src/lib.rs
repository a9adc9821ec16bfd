#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod ciphers;
mod constants;
mod construction;
mod field;
mod fixed_key;
#[cfg(feature = "hazmat")]
pub mod hazmat;
mod types;
mod variable_key;

pub use aes_round;
pub use digest::{self, Digest};
pub use types::{
    AbreastDm, DaviesMeyer, Hirose, KnudsenPreneel, LaneStar, Lp231, Lp362, LuffaStar, Mdc2, Mjh,
    MjhDouble, Peyrin1, Peyrin2, Qpb, ShrimptonStam,
};
