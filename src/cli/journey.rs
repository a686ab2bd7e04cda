//! The options that `route` and `walk` share.

use std::{collections::BTreeMap, ops::Deref};

use super::{Refusal, count, print_error, refuse};
use crate::{
    nav::{Goal, Planner, Purse},
    source::{did_you_mean, printable},
    story::{Deed, ReachRules, StoryState},
    world::{Fact, Flags, GameWorld, Place, Policy},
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
    /// Set a flag, or give the hero something with has:ITEM:N; may be repeated
    #[arg(long = "flag", value_name = "FLAG", allow_hyphen_values = true)]
    flags: Vec<String>,
    /// Take the best route that he can afford, even if there is a free one
    #[arg(long)]
    pub pay: bool,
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

    /// The flags of a new game with those of `--flag` added, and what the hero then carries.
    pub fn flags_and_purse(&self, world: &GameWorld) -> (Flags, Purse) {
        let (mut state, mut flags, mut named) = (StoryState::new(world), Flags::default(), Vec::new());
        state.apply(world, &mut flags, &Deed::Wait);
        for name in &self.flags {
            let flag = world.flag(name);
            match flag.and_then(|flag| world.fact(flag)).or_else(|| carried(world, name)) {
                Some(fact) => state.assume(world, fact),
                None if flag.is_none() => {
                    let help = suggestion(name, world.flags.names());
                    print_error(format!("warning: this world has no flag `{name}`{help}"));
                }
                None => {}
            }
            named.extend(flag);
        }
        let with_named = |flags: Flags| flags.iter().chain(named.iter().copied()).collect();
        let mut flags = with_named(flags);
        state.update_facts(world, &mut flags);
        (with_named(flags), state.bag().collect())
    }
}

/// Reads `has:ITEM` or `has:ITEM:N`, which the world's files need not mention.
fn carried(world: &GameWorld, name: &str) -> Option<Fact> {
    let rest = name.strip_prefix("has:")?;
    let (item, count) = rest.split_once(':').unwrap_or((rest, "1"));
    Some(Fact::Has(world.item(item)?, count.parse().ok()?))
}

/// Tolls as JSON has them: each item's id, with its count.
pub(super) fn tolls_by_id<'a>(world: &'a GameWorld, tolls: &Purse) -> BTreeMap<&'a str, u32> {
    tolls.iter().map(|(item, count)| (world[item].id.as_str(), count)).collect()
}

/// The end of a journey's last line, such as "2 portals, length 7.00, paying 4 coin."
pub(super) fn summary(world: &GameWorld, portals: usize, length: f64, tolls: &Purse) -> String {
    let paying = if tolls.is_empty() { String::new() } else { format!(", paying {}", tolls.describe(world)) };
    format!("{}, length {length:.2}{paying}.", count(portals, "portal"))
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
