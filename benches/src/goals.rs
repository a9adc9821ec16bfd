//! The least ratio that a result should have, on each class of CPU.
//!
//! A goal is a little below what the code reaches on an idle machine. A class that nobody has timed
//! gets only the goals that hold on the others.

/// The label of a race, or `"*"` for the rest, and its goal.
pub type Goals = &'static [(&'static str, Goal)];

/// Zero stands for no goal.
#[derive(Clone, Copy)]
pub struct Goal {
    /// With 512-bit VAES, as on Intel Ice Lake.
    pub wide: f64,
    /// The same on AMD, as on Zen 4 and Zen 5.
    pub wide_amd: f64,
    /// With 256-bit VAES, as on AMD Zen 3.
    pub narrow: f64,
    /// With no VAES, as on Intel Skylake and on Arm.
    pub plain: f64,
}

pub const fn each(wide: f64, narrow: f64, plain: f64) -> Goal {
    Goal { wide, wide_amd: wide, narrow, plain }
}

pub const fn all(least: f64) -> Goal {
    each(least, least, least)
}

/// For a gain that comes from lanes.
pub const fn vaes(least: f64) -> Goal {
    each(least, least, 0.0)
}

pub const fn narrow(least: f64) -> Goal {
    each(0.0, least, 0.0)
}

impl Goal {
    /// For a result that AMD's 512-bit VAES keeps lower than Intel's. Unless the goal gives another
    /// reason, that is because its rounds and shuffles share units, and on Zen 5 an XOR takes two cycles.
    pub const fn on_amd(self, wide_amd: f64) -> Self {
        Self { wide_amd, ..self }
    }

    pub fn here(&self) -> f64 {
        match aes_round::backend_name() {
            // Only AMD has SSE4a.
            #[cfg(target_arch = "x86_64")]
            "vaes512" if is_x86_feature_detected!("sse4a") => self.wide_amd,
            "vaes512" => self.wide,
            "vaes256" => self.narrow,
            _ => self.plain,
        }
    }
}
