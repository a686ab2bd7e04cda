//! The prover against an oracle on random worlds, and on worlds that each show one rule.

pub(crate) mod generate;
mod oracle;
mod random;
