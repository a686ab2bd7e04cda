//! Tests from outside the crate: its public plugins, and the program. They are one binary, since
//! each would link Bevy again.

mod check;
mod commands;
mod docs;
#[cfg(feature = "game")]
mod draw_order;
#[cfg(feature = "game")]
mod ground_rules;
mod layers;
mod licences;
#[cfg(feature = "game")]
mod overwriting;
mod own_game;
#[cfg(feature = "game")]
mod pack;
#[cfg(feature = "game")]
mod playtest;
mod program;
mod prove;
mod recipes;
#[cfg(feature = "game")]
mod saves;
mod slips;
mod story;
mod terrain;
mod text;
#[cfg(feature = "game")]
mod tiles;
mod tolls;
#[cfg(feature = "game")]
mod travel;
#[cfg(all(feature = "game", target_os = "linux"))]
mod window;
