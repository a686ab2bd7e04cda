//! The prover on worlds that each show one rule, and against an oracle on random worlds.

mod cases;
pub(crate) mod generate;
pub(crate) mod known;
mod long;
mod oracle;
mod random;
mod rules;
mod stories;
