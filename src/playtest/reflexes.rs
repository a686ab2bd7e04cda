//! What the playtest does in a fight: it steps out of attacks, uses skills and eats.

use bevy::prelude::*;
use pathfinding::directed::bfs::bfs;

use crate::{
    iso::Ground,
    play::{
        Attacking, Cooldowns, Down, Fighter, Hero, Intent, Progress, Stage, Walker, WorldFlags, known_skills,
    },
    story::can_strike,
};

/// How long a player takes to notice an attack and click.
const REACTION_SECONDS: f32 = 0.4;

#[derive(Debug)]
pub(crate) enum Reflex {
    Do(Intent),
    /// He is out of the way, and an attack has yet to land.
    Wait,
}

pub(crate) fn reflex(app: &mut World) -> Option<Reflex> {
    app.run_system_cached(react).ok().flatten()
}

fn react(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    progress: Res<Progress>,
    cooldowns: Res<Cooldowns>,
    hero: Single<(&Walker, &Fighter), (With<Hero>, Without<Down>)>,
    monsters: Query<(&Walker, &Fighter), (Without<Hero>, Without<Down>)>,
    attacks: Query<&Attacking>,
) -> Option<Reflex> {
    let (walker, fighter) = *hero;
    let scene = &stage[walker.scene()];
    let noticed: Vec<_> =
        attacks.iter().filter(|it| it.seconds >= REACTION_SECONDS && !it.has_landed()).collect();
    let is_safe = |cell: &Ground| noticed.iter().all(|attack| !attack.cells.contains(cell));
    if !is_safe(&walker.path().last().unwrap_or(walker.cell())) {
        let steps = |&from: &Ground| {
            let cells = Ground::STEPS.map(|step| from + step).into_iter();
            cells
                .filter(|&to| scene.can_step(from, to, &flags) && scene.portal_at(to).is_none())
                .collect::<Vec<_>>()
        };
        return Some(Reflex::Do(Intent::Steer(*bfs(&walker.next_cell(), steps, is_safe)?.last()?)));
    }
    if !noticed.is_empty() {
        return Some(Reflex::Wait);
    }
    let is_fighting = monsters
        .iter()
        .any(|(monster, it)| it.is_hostile && can_strike(scene, walker.cell(), monster.cell(), 1));
    let is_hungry = fighter.is_low() && progress.best_food(&stage, 0).is_some();
    let skill = known_skills(&stage, &flags).position(|skill| !cooldowns.contains_key(&skill));
    is_hungry.then_some(Intent::Eat).or(skill.map(Intent::Skill)).filter(|_| is_fighting).map(Reflex::Do)
}
