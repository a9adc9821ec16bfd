use super::{MESSAGE, output};
use crate::contracts::assert_digest;
use crate::{Algorithm, Case, Len, Shape, swifftx_backends};
use digest::common::hazmat::SerializableState;
use digest::{Digest, FixedOutputReset};
use reference::swifftx as model;
use std::array::from_fn;
use swifftx::__internal::{
    WithBackend, compress_on, final_transform_on, swifft_on, swifft_signed_on,
};
use swifftx::swifft::{Key, Output};
use swifftx::{Swifftx224, Swifftx256, Swifftx384, Swifftx512};

/// The crate `swifftx`.
pub fn swifftx() -> Vec<Algorithm> {
    let block = ("input", Len::Fixed(256));
    let words = &[("input", Len::Multiple { unit: 8, max: 32 }), ("matrix", Len::Fixed(1))];
    let compress_final = |c: &mut Case| output(c, |x| model::final_transform(&model::compress(x)));
    let parts = vec![
        Algorithm::new("swifftx/swifft", words, swifft_model, swifft),
        Algorithm::new(
            "swifftx/swifft_signed",
            &[block, ("sign", Len::Fixed(256))],
            swifft_model,
            swifft,
        ),
        Algorithm::new(
            "swifftx/convert_to_bytes",
            &[("input", Len::Fixed(128))],
            convert_model,
            convert,
        ),
        Algorithm::new("swifftx/compress", &[block], |c| output(c, model::compress), steps),
        Algorithm::new("swifftx/compress_final", &[block], compress_final, steps),
        Algorithm::new(
            "swifftx/final_transform",
            &[("input", Len::Fixed(65))],
            |c| output(c, model::final_transform),
            steps,
        ),
    ];
    [
        parts,
        hashes::<Swifftx224>(),
        hashes::<Swifftx256>(),
        hashes::<Swifftx384>(),
        hashes::<Swifftx512>(),
    ]
    .concat()
}

fn padded(bytes: &[u8]) -> [u8; 256] {
    from_fn(|i| *bytes.get(i).unwrap_or(&0))
}

fn matrix(case: &Case) -> usize {
    case.get("matrix").map_or(0, |index| usize::from(index[0] % 3))
}

fn elements(bytes: &[u8]) -> [u16; 64] {
    from_fn(|i| u16::from_le_bytes(bytes.as_chunks().0[i]))
}

fn swifft_model(case: &mut Case) {
    let z = model::swifft_signed(
        &case["input"],
        case.get("sign").unwrap_or(&[0; 256]),
        &model::A[matrix(case)],
    );
    case.set("output", z.map(u16::to_le_bytes).concat());
}

fn swifft(cases: &[Case], _: &Shape) {
    let own =
        |index: usize| Key::new(&model::A[index].map(|row| row.map(|a| a.try_into().unwrap())));
    let keys = [Key::standard(), &own(1), &own(2)];
    for backend in swifftx_backends() {
        for case in cases {
            let (key, input) = (keys[matrix(case)], &padded(&case["input"]));
            let hash = match case.get("sign") {
                Some(signs) => swifft_signed_on(backend, key, input, &padded(signs)),
                None => swifft_on(backend, key, input),
            };
            assert_eq!(<[u16; 64]>::from(hash), elements(&case["output"]), "{backend:?} {case:?}");
            assert!(case.get("packed").is_none_or(|packed| hash.to_bytes() == packed));
        }
    }
}

fn convert_model(case: &mut Case) {
    let z = elements(&case["input"]).map(|value| value % 257);
    case.set("input", z.map(u16::to_le_bytes).concat());
    case.set("output", model::convert_to_bytes(&z));
}

fn convert(cases: &[Case], _: &Shape) {
    for case in cases {
        let hash = Output::try_from(elements(&case["input"])).unwrap();
        assert_eq!(hash.to_bytes(), case["output"]);
        assert_eq!(hash.compact(), case["output"][..64]);
    }
}

/// Compresses an input of 256 bytes, and takes the final transform for an output of 64.
fn steps(cases: &[Case], shape: &Shape) {
    for backend in swifftx_backends() {
        for case in cases {
            let mut value = shape.place(&case["input"]);
            if let Ok(block) = value[..].try_into() {
                value = shape.place(&compress_on(backend, block));
            }
            if case["output"].len() == 64 {
                value = shape.place(&final_transform_on(backend, value[..].try_into().unwrap()));
            }
            assert_eq!(*value, case["output"], "{backend:?} {case:?}");
        }
    }
}

/// The inherent methods that the four hashers share.
trait Swifftx: Digest + FixedOutputReset + SerializableState + WithBackend {
    fn salted(salt: &[u8; 8]) -> Self;
    fn bits(&self, last_byte: u8, bit_count: u8) -> Vec<u8>;
}

macro_rules! impl_swifftx {
    ($($name:ty)*) => {$(
        impl Swifftx for $name {
            fn salted(salt: &[u8; 8]) -> Self {
                Self::with_salt(salt)
            }

            fn bits(&self, last_byte: u8, bit_count: u8) -> Vec<u8> {
                self.finalize_bits(last_byte, bit_count).unwrap().to_vec()
            }
        }
    )*};
}

impl_swifftx!(Swifftx224 Swifftx256 Swifftx384 Swifftx512);

fn hashes<H: Swifftx + 'static>() -> Vec<Algorithm> {
    let name = |suffix| format!("swifftx/swifftx{}{suffix}", 8 * <H as Digest>::output_size());
    vec![
        Algorithm::new(&name(""), MESSAGE, hash_model::<H>, whole_bytes::<H>),
        Algorithm::new(
            &name("_salted"),
            &[MESSAGE[0], ("salt", Len::Fixed(8))],
            hash_model::<H>,
            whole_bytes::<H>,
        ),
        Algorithm::new(
            &name("_bits"),
            &[MESSAGE[0], ("bits", Len::Fixed(1))],
            hash_model::<H>,
            any_bits::<H>,
        ),
    ]
}

/// The input's length, less the unused bits that the low three bits of "bits" imply.
fn bit_length(case: &Case) -> usize {
    let unused = case.get("bits").map_or(0, |bits| bits[0].wrapping_neg() % 8);
    (8 * case["input"].len()).saturating_sub(unused.into())
}

fn hash_model<H: Swifftx>(case: &mut Case) {
    let salt = case.get("salt").map_or(model::default_salt().to_vec(), Vec::from);
    let n = 8 * <H as Digest>::output_size() as u16;
    case.set("output", model::hash(n, &salt, &case["input"], bit_length(case)));
}

fn whole_bytes<H: Swifftx>(cases: &[Case], shape: &Shape) {
    for backend in swifftx_backends() {
        for case in cases {
            let hasher = case.get("salt").map_or_else(H::new, |_| H::salted(&case.array("salt")));
            assert_digest(hasher, |hasher| hasher.with_backend(backend), case, shape, backend);
        }
    }
}

fn any_bits<H: Swifftx>(cases: &[Case], _: &Shape) {
    for backend in swifftx_backends() {
        for case in cases {
            let (bits, input) = (bit_length(case), &case["input"]);
            let hasher = H::new().with_backend(backend).chain_update(&input[..bits / 8]);
            let (last, count) = (*input.get(bits / 8).unwrap_or(&0), bits as u8 % 8);
            for last in [last, last ^ (0xff >> count)] {
                assert_eq!(hasher.bits(last, count), case["output"], "{backend:?} {case:?}");
            }
        }
    }
}
