//! Batches that mix packets in place with packets from one buffer to another.

use super::aeads::{cipher, forge};
use crate::shape::Placed;
use crate::{Case, Shape};
use aead::Tag;
use aead_batch::{AeadBatch, Packet};
use aes_round::__internal::{Backend, WithBackend};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    Forged,
    /// Its output is a byte longer than its input.
    Unequal,
    /// It is made for the other call.
    Misdirected,
}

/// What a packet borrows.
struct Owned<A: AeadBatch> {
    case: Case,
    decrypts: bool,
    fault: Fault,
    cipher: A,
    ad: Placed,
    input: Option<Placed>,
    output: Placed,
    tag: Tag<A>,
    /// The output and the tag before the call.
    before: (Vec<u8>, Tag<A>),
}

impl<A: AeadBatch + WithBackend> Owned<A> {
    /// One for each case, of which about one in three has one of the `faults`.
    fn all(
        backend: Backend,
        cases: &[Case],
        shape: &Shape,
        decrypts: bool,
        faults: &[Fault],
    ) -> Vec<Self> {
        let mut rng = shape.rng();
        let new = |case: &Case| {
            let fault = *rng.choice(faults).filter(|_| rng.u8(..3) == 0).unwrap_or(&Fault::None);
            let fields = ["key", "nonce", "ad", "ciphertext", "tag"];
            let field =
                rng.choice(fields).filter(|&field| !case[field].is_empty()).unwrap_or("tag");
            let case = match fault {
                Fault::Forged => forge(case, field, rng.usize(..8 * case[field].len())),
                _ => case.clone(),
            };
            let data = shape.place(&case[if decrypts { "ciphertext" } else { "plaintext" }]);
            let (output, input) =
                match matches!(fault, Fault::None | Fault::Forged) && rng.u8(..3) == 0 {
                    true => (data, None),
                    false => {
                        (shape.blank(data.len() + usize::from(fault == Fault::Unequal)), Some(data))
                    }
                };
            let tag: Tag<A> = if decrypts { case.array("tag") } else { Default::default() };
            let (cipher, ad, before) =
                (cipher(backend, &case), shape.place(&case["ad"]), (output.to_vec(), tag.clone()));
            Self { case, decrypts, fault, cipher, ad, input, output, tag, before }
        };
        cases.iter().map(new).collect()
    }

    fn packet(&mut self) -> Packet<'_, A> {
        let Self { case, cipher, ad, input, output, tag, .. } = self;
        let nonce = &case.array("nonce");
        match (input, self.decrypts != (self.fault == Fault::Misdirected)) {
            (None, _) => Packet::new(cipher, nonce, ad, output, tag),
            (Some(input), false) => Packet::to_encrypt(cipher, nonce, ad, input, output, tag),
            (Some(input), true) => Packet::to_decrypt(cipher, nonce, ad, input, output, tag),
        }
    }

    fn is_refused(&self) -> bool {
        matches!(self.fault, Fault::Unequal | Fault::Misdirected)
    }

    fn plaintext(&self) -> Option<Vec<u8>> {
        (self.fault == Fault::None).then(|| self.case["plaintext"].to_vec())
    }

    fn assert_left(&self, was_taken: bool) {
        let field =
            if self.decrypts && self.fault == Fault::None { "plaintext" } else { "ciphertext" };
        let done = (self.case[field].to_vec(), self.case.array("tag"));
        let (left, expected) = (
            (self.output.to_vec(), self.tag.clone()),
            if was_taken { &done } else { &self.before },
        );
        assert_eq!(left, *expected, "{:?} {:?}", self.fault, self.case);
    }
}

const REFUSALS: &[Fault] = &[Fault::Unequal, Fault::Misdirected];
const ALL_FAULTS: &[Fault] = &[Fault::Forged, Fault::Forged, Fault::Unequal, Fault::Misdirected];

/// Both calls of `AeadBatch`, with forgeries and refusals.
pub fn mixed_batches<A: AeadBatch + WithBackend>(backend: Backend, cases: &[Case], shape: &Shape) {
    for faults in [&[], REFUSALS] {
        let mut owned = Owned::<A>::all(backend, cases, shape, false, faults);
        let refused: Vec<_> = (0..owned.len()).filter(|&i| owned[i].is_refused()).collect();
        let outcome = A::encrypt_batch(owned.iter_mut().map(Owned::packet));
        let reported = outcome.err().map(|refusal| (refusal.first(), refusal.count()));
        assert_eq!(reported, refused.first().map(|&first| (first, refused.len())), "{backend:?}");
        for packet in &mut owned {
            packet.before.0.fill(0);
            packet.assert_left(!packet.is_refused());
        }
    }
    for faults in [&[], ALL_FAULTS] {
        let mut owned = Owned::<A>::all(backend, cases, shape, true, faults);
        let expected: Vec<_> = owned.iter().map(Owned::plaintext).collect();
        let results = A::decrypt_batch(owned.iter_mut().map(Owned::packet));
        assert!(
            results.map(|result| result.ok().map(|text| text.to_vec())).eq(expected),
            "{backend:?}"
        );
        owned.iter().for_each(|packet| packet.assert_left(!packet.is_refused()));
    }
}
