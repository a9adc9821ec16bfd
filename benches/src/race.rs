//! Timing rivals in turns, on the same memory.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The memory that every entrant works on. It starts at a page.
pub struct Arena(&'static mut [u8]);

impl Default for Arena {
    fn default() -> Self {
        // Room for the longest job and its output. Unwritten pages would all be one page of zeros.
        let bytes = vec![0; 514 << 20].leak();
        fastrand::Rng::with_seed(1).fill(bytes);
        let start = bytes.as_ptr().align_offset(4096);
        Self(&mut bytes[start..])
    }
}

type Prepare = Box<dyn FnMut(&mut [u8])>;
type Repeat = Box<dyn FnMut(&mut Arena, u64)>;

pub struct Entrant {
    pub name: String,
    /// Messages that one call handles.
    pub messages: f64,
    /// Makes the given number of calls.
    pub repeat: Repeat,
    /// Puts its input into the arena.
    prepare: Prepare,
    /// Calls in a turn.
    calls: u64,
    /// How long it runs untimed before each turn. Wide vector units take time to wake up, which
    /// would count against whoever follows narrow code.
    warm_up: Duration,
    best: f64,
}

impl Entrant {
    /// Must come before the calls of a turn.
    pub fn prepare(&mut self, arena: &mut Arena) {
        (self.prepare)(arena.0);
    }

    /// One turn, `depth` frames down the stack. At some distances between stack and data, loads wait
    /// for unrelated stores, and a fixed distance would leave that to the luck of the run.
    #[inline(never)]
    fn time(&mut self, arena: &mut Arena, depth: usize) -> Duration {
        if depth > 0 {
            let frame = [0_u8; 80];
            return black_box((self.time(arena, depth - 1), black_box(&frame))).0;
        }
        self.prepare(arena);
        let start = Instant::now();
        let is_long = self.best * self.messages > LONG_CALL_NANOS;
        while !is_long && start.elapsed() < self.warm_up {
            (self.repeat)(arena, 1);
        }
        let start = Instant::now();
        (self.repeat)(arena, self.calls);
        start.elapsed()
    }
}

/// Implementations of one job at one size.
pub struct Race {
    pub label: String,
    /// The mean size of a message.
    pub bytes: usize,
    pub entrants: Vec<Entrant>,
    combinations: Vec<Combination>,
    /// It runs in one round of so many.
    period: usize,
}

/// A row that takes the place of `first`: its time, plus `factor` times that of `second`.
struct Combination {
    name: &'static str,
    first: &'static str,
    factor: f64,
    second: &'static str,
}

/// Long enough to dwarf the clock, short enough to fit between interruptions.
const TURN: Duration = Duration::from_micros(100);
/// A longer call gains nothing from a warm-up.
const LONG_CALL_NANOS: f64 = 10e6;

impl Race {
    pub fn new(label: impl Into<String>, bytes: usize) -> Self {
        Self {
            label: label.into(),
            bytes,
            entrants: Vec::new(),
            combinations: Vec::new(),
            period: 1,
        }
    }

    /// A race named for its message size.
    pub fn of_size(bytes: usize) -> Self {
        let label = if bytes.is_multiple_of(1024) {
            format!("{} KiB", bytes / 1024)
        } else {
            format!("{bytes} B")
        };
        Self::new(label, bytes)
    }

    /// Enters a call that handles one message.
    pub fn add<T>(&mut self, name: &str, call: impl FnMut(&mut [u8]) -> T + 'static) {
        self.add_batch(name, 1.0, call);
    }

    /// Enters a call that handles several.
    pub fn add_batch<T>(
        &mut self,
        name: &str,
        messages: f64,
        mut call: impl FnMut(&mut [u8]) -> T + 'static,
    ) {
        let repeat = Box::new(move |arena: &mut Arena, calls| {
            for _ in 0..calls {
                black_box(&call(black_box(&mut *arena.0)));
            }
        });
        self.entrants.push(Entrant {
            name: name.into(),
            messages,
            repeat,
            prepare: Box::new(|_| {}),
            calls: 1,
            warm_up: TURN,
            best: f64::INFINITY,
        });
    }

    pub fn add_combination(
        &mut self,
        name: &'static str,
        first: &'static str,
        factor: f64,
        second: &'static str,
    ) {
        self.combinations.push(Combination { name, first, factor, second });
    }

    pub fn prepare_last(&mut self, prepare: impl FnMut(&mut [u8]) + 'static) {
        self.entrants.last_mut().expect("an entrant").prepare = Box::new(prepare);
    }

    /// For a race whose turns take seconds.
    pub fn take_turns_in_one_round_of(&mut self, rounds: usize) {
        self.period = rounds;
    }

    pub fn warm_up_last(&mut self, time: Duration) {
        self.entrants.last_mut().expect("an entrant").warm_up = time;
    }

    pub fn warm_up_all(&mut self, time: Duration) {
        self.entrants.iter_mut().for_each(|entrant| entrant.warm_up = time);
    }

    /// Gives each entrant some more turns.
    pub fn run(&mut self, arena: &mut Arena, round: usize) {
        if !round.is_multiple_of(self.period) {
            return;
        }
        let start = Instant::now();
        for _ in (0..25).take_while(|&turn| turn == 0 || start.elapsed().as_millis() < 200) {
            let depth = fastrand::usize(..32);
            for entrant in &mut self.entrants {
                let elapsed = entrant.time(arena, depth);
                if elapsed < TURN {
                    entrant.calls *= 2;
                } else {
                    let nanos = elapsed.as_secs_f64() * 1e9 / entrant.calls as f64;
                    entrant.best = entrant.best.min(nanos / entrant.messages);
                }
            }
        }
    }

    /// Each row's best time for one message, in nanoseconds.
    pub fn times(&self) -> Vec<(String, f64)> {
        let mut rows: Vec<_> =
            self.entrants.iter().map(|entrant| (entrant.name.clone(), entrant.best)).collect();
        for &Combination { name, first, factor, second } in &self.combinations {
            let at = |name| rows.iter().position(|row| row.0 == name).unwrap();
            let (first, second) = (at(first), at(second));
            rows[first] = (name.into(), rows[first].1 + factor * rows[second].1);
        }
        rows
    }
}
