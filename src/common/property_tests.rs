//! The settings for every property-based test. Such a test checks one rule on many random inputs.

use proptest::test_runner::{Config, RngAlgorithm, RngSeed};

/// Settings for this many cases. The seed is fixed, so every run tries the same ones.
/// The environment variable `PROPTEST_CASES` asks for more, as `.ci/run` does.
pub fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        // The default generator is very slow when it is not optimised.
        rng_algorithm: RngAlgorithm::XorShift,
        failure_persistence: None,
        ..Config::default()
    }
}
