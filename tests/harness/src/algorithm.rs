//! One entry of the catalogue.

use crate::{Case, Shape};
use std::fmt;
use std::path::{Path, PathBuf};

/// The lengths that an input may have.
#[derive(Clone, Copy, Debug)]
pub enum Len {
    /// Exactly this many bytes.
    Fixed(usize),
    /// Any number of bytes.
    Any,
    /// `unit` bytes, at most `max` times.
    Multiple {
        /// Bytes in a unit.
        unit: usize,
        /// The most units.
        max: usize,
    },
}

/// An algorithm: what it takes, what it should give, and how to ask the library.
#[derive(Clone)]
pub struct Algorithm {
    /// The path of its vector files, without the extension.
    pub name: String,
    /// Its files under `EXTRA_VECTORS`.
    pub extra: Vec<String>,
    /// Its input fields.
    pub inputs: Vec<(&'static str, Len)>,
    /// Sets the output fields from the reference model.
    pub model: fn(&mut Case),
    /// Panics unless every form of the library's API gives each case's outputs on every backend.
    pub check: Check,
    /// The name of that function, with the types that it checks.
    pub checker: &'static str,
}

type Check = &'static (dyn Fn(&[Case], &Shape) + Sync);

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Message lengths around every boundary of a word, block, padding or unrolled loop.
const EDGES: [usize; 26] = [
    0, 1, 3, 7, 8, 15, 16, 17, 23, 24, 27, 28, 31, 32, 33, 55, 56, 63, 64, 65, 163, 164, 175, 176,
    417, 1089,
];

impl Algorithm {
    /// An entry whose extra vectors have the same name as its own.
    pub fn new(
        name: &str,
        inputs: &[(&'static str, Len)],
        model: fn(&mut Case),
        check: impl Fn(&[Case], &Shape) + Sync + 'static,
    ) -> Self {
        // A function has no size, so nothing leaks.
        let (checker, check) = (std::any::type_name_of_val(&check), Box::leak(Box::new(check)));
        let (extra, inputs) = (vec![name.into()], inputs.into());
        Self { name: name.into(), extra, inputs, model, check, checker }
    }

    /// Names the extra vector files instead.
    pub fn with_extra(self, names: &[&str]) -> Self {
        Self { extra: names.iter().map(|&name| name.into()).collect(), ..self }
    }

    /// A complete case. `fill` supplies the inputs; those of variable length take `lengths` in turn.
    pub fn case(&self, lengths: [usize; 2], mut fill: impl FnMut(&mut [u8])) -> Case {
        let mut lengths = lengths.into_iter();
        let mut case = Case::default();
        for &(field, len) in &self.inputs {
            let mut bytes = vec![
                0;
                match len {
                    Len::Fixed(len) => len,
                    Len::Any => lengths.next().unwrap(),
                    Len::Multiple { unit, max } => lengths.next().unwrap() % (max + 1) * unit,
                }
            ];
            fill(&mut bytes);
            case.set(field, bytes);
        }
        (self.model)(&mut case);
        case
    }

    /// A complete case with pseudorandom inputs.
    pub fn random_case(&self, lengths: [usize; 2], seed: u64) -> Case {
        let mut rng = fastrand::Rng::with_seed(seed);
        self.case(lengths, |bytes| bytes.fill_with(|| rng.u8(..)))
    }

    /// The cases of its file in `vectors/generated`.
    pub fn generate(&self) -> Vec<Case> {
        let fixed = self.inputs.iter().all(|(_, len)| matches!(len, Len::Fixed(_)));
        let count = if fixed { 6 } else { EDGES.len() };
        let extremes = [0, 0xff].map(|byte| self.case([64, 32], |bytes| bytes.fill(byte)));
        let random = (0..count).map(|i| self.random_case([EDGES[i], EDGES[i * 7 % 23]], i as u64));
        extremes.into_iter().chain(random).collect()
    }

    /// Its file in `vectors/generated`.
    pub fn generated_path(&self) -> PathBuf {
        vectors().join(format!("generated/{}.json", self.name))
    }

    /// The cases of each of its files: generated, from a paper, and under `EXTRA_VECTORS`.
    pub fn vector_files(&self) -> Vec<(PathBuf, Vec<Case>)> {
        let mut paths = vec![self.generated_path()];
        paths.extend(
            Some(vectors().join(format!("papers/{}.json", self.name))).filter(|p| p.exists()),
        );
        if let Some(folder) = std::env::var_os("EXTRA_VECTORS") {
            paths.extend(
                self.extra.iter().map(|name| Path::new(&folder).join(format!("{name}.json"))),
            );
        }
        let read = |path: PathBuf| {
            let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{path:?}: {e}"));
            let cases = Case::parse_all(&text);
            assert!(!cases.is_empty(), "{path:?} has no case");
            (path, cases)
        };
        paths.into_iter().map(read).collect()
    }
}

fn vectors() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.unwrap().join("vectors")
}
