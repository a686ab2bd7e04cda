//! The options that `route` and `walk` share.

use std::ops::Deref;

use super::{Refusal, print_error, refuse};
use crate::{
    nav::{Goal, Planner},
    source::{did_you_mean, printable},
    story::ReachRules,
    world::{Flags, GameWorld, Place, Policy},
};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {
    /// Where to start, as SCENE:X,Y [default: the world's start]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<String>,
    /// Where to go: SCENE:X,Y, or the id of a character, monster or object to stand beside
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<String>,
    /// Which route is best [default: the world's `routing`]
    #[arg(long, value_enum)]
    policy: Option<PolicyName>,
    /// Set a flag, to open the portals that require it; may be repeated
    #[arg(long = "flag", value_name = "FLAG", allow_hyphen_values = true)]
    flags: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PolicyName {
    /// The fewest portals and, among such routes, the shortest
    Fewest,
    /// The least length, the portals' costs included
    Shortest,
}

impl Options {
    pub fn ends(&self, planner: &Planner) -> Result<(Place, Goal), Refusal> {
        let world = planner.world();
        let to = self.to.as_ref().ok_or_else(|| refuse("say where to go, with --to SCENE:X,Y"))?;
        let from = self.from.as_ref().map_or(Ok(world.start()), |text| world.place(text)).map_err(refuse)?;
        Ok((from, goal(world, &std::cell::LazyCell::new(|| ReachRules::new(planner)), to).map_err(refuse)?))
    }

    pub fn policy(&self, world: &GameWorld) -> Policy {
        match self.policy {
            Some(PolicyName::Fewest) => Policy::Fewest,
            Some(PolicyName::Shortest) => Policy::Shortest,
            None => world.routing(),
        }
    }

    pub fn flags(&self, world: &GameWorld) -> Flags {
        let known = self.flags.iter().filter_map(|name| {
            let flag = world.flag(name);
            if flag.is_none() {
                let help = suggestion(name, world.flags.names());
                print_error(format!("warning: this world has no flag `{name}`{help}"));
            }
            flag
        });
        known.collect()
    }
}

/// Reads a place, or the id of someone to stand beside. `reach` is used only for the second.
pub(super) fn goal(
    world: &GameWorld,
    reach: &impl Deref<Target = ReachRules>,
    text: &str,
) -> Result<Goal, String> {
    match world.actor(text) {
        Some(actor) if world[actor].homes.is_empty() => Err(format!("`{text}` is on no map")),
        Some(actor) => Ok(Goal::AnyOf(reach.places_by_homes(world, actor).collect())),
        None => place(world, text).map(Goal::from),
    }
}

/// Reads a place. Call it only if `text` names no actor, since its error says so and suggests one.
pub(super) fn place(world: &GameWorld, text: &str) -> Result<Place, String> {
    if text.contains(':') {
        return world.place(text).map_err(|error| error.to_string());
    }
    let help = suggestion(text, world.story.actors.names());
    Err(format!("`{}` is neither a place (SCENE:X,Y) nor a character{help}", printable(text)))
}

fn suggestion<'a>(wrong: &str, known: impl Iterator<Item = &'a str>) -> String {
    did_you_mean(wrong, known).map(|help| format!("; {help}")).unwrap_or_default()
}

/// Lengths are printed to four decimals.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 1e4).round() / 1e4
}
