//! An isometric click-to-travel game, and the parts it is made of.
//!
//! | Module | What it gives you | Needs Bevy |
//! |---|---|---|
//! | [`iso`] | cells, the projection, and the order in which to draw boxes | no |
//! | [`world`] | a folder of files as a checked [`GameWorld`](world::GameWorld) | no |
//! | [`nav`] | exact routes within and across scenes | no |
//! | `play` | `TravelPlugin`: a hero who walks those routes; `StoryPlugin`: quests, conversations and fights | yes |
//! | `view` | `DrawOrderPlugin`: that order, applied to your sprites; `ViewPlugin`: the world, drawn | yes |
//!
//! `GamePlugin` is all of these as a plugin group, with saves, sound and an interface that can each be left out.
//! The last two come with the default feature, `game`. The `examples` folder shows each in use.
//!
//! ```
//! use farwalk::{nav::Planner, world::{Flags, GameWorld, Policy}};
//!
//! let world = GameWorld::from_files([
//!     ("world.ron", r#"(version: 1, start: (scene: "yard", at: (0, 0)), scenes: [(id: "yard", map: "yard.ron")])"#),
//!     ("yard.ron", r#"(rows: [".#.", "..."])"#),
//! ])?;
//! let (from, to) = (world.start(), world.place("yard:2,0")?);
//! let plan = Planner::new(world).plan(from, to, Policy::Fewest, &Flags::default());
//! assert_eq!(plan.map(|plan| plan.length.round()), Ok(4.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without the game, art and story are still loaded and checked, but little of them is read.
#![cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]

// Each module imports only from those above it in this list.
pub mod iso;

mod limits;

mod source;

pub mod world;

mod load;

pub mod nav;

mod story;

mod check;

mod prove;

mod starter;

#[cfg(feature = "game")]
pub mod play;

#[cfg(feature = "game")]
mod save;

#[cfg(feature = "game")]
mod playtest;

#[cfg(feature = "game")]
pub mod view;

#[cfg(feature = "game")]
mod audio;

#[cfg(feature = "game")]
mod ui;

#[cfg(feature = "game")]
mod game;

mod cli;

pub use cli::run;
#[cfg(feature = "game")]
pub use {
    audio::SoundPlugin,
    game::{GamePlugin, QuickFramesPlugin},
    save::SavePlugin,
    ui::InterfacePlugin,
};
