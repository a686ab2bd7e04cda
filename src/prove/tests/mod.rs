//! The prover against an oracle, on random worlds.

pub(crate) mod generate;
mod oracle;
mod random;
mod rules;
