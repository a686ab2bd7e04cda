//! What the playtest does in a fight: it steps out of attacks, breaks guards, uses skills and eats.

use bevy::prelude::*;
use pathfinding::directed::bfs::bfs;

use crate::{
    iso::Ground,
    play::{
        Attacking, Cooldowns, Down, Errand, Errands, Fighter, FoodCooldown, GuardBreak, GuardBreaks, Hero,
        Intent, Progress, Stage, Walker, WorldFlags, known_skills,
    },
    story::can_strike,
};

/// How long a player takes to notice an attack and click.
const REACTION_SECONDS: f32 = 0.4;

#[derive(Debug)]
pub(crate) enum Reflex {
    Do(Intent),
    /// He is where he should be, and something has yet to happen.
    Wait,
}

pub(crate) fn reflex(app: &mut World) -> Option<Reflex> {
    app.run_system_cached(react).ok().flatten()
}

fn react(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    progress: Res<Progress>,
    (cooldowns, food, errands): (Res<Cooldowns>, Res<FoodCooldown>, Res<Errands>),
    guard_breaks: GuardBreaks,
    hero: Single<(&Walker, &Fighter), (With<Hero>, Without<Down>)>,
    monsters: Query<(&Walker, &Fighter), (Without<Hero>, Without<Down>)>,
    attacks: Query<&Attacking>,
) -> Option<Reflex> {
    let (walker, fighter) = *hero;
    let scene = &stage[walker.scene()];
    let noticed: Vec<_> =
        attacks.iter().filter(|it| it.seconds >= REACTION_SECONDS && !it.has_landed()).collect();
    let is_safe = |cell: &Ground| noticed.iter().all(|attack| !attack.cells.contains(cell));
    let is_fighting = monsters
        .iter()
        .any(|(monster, it)| it.is_hostile && can_strike(scene, walker.cell(), monster.cell(), 1));
    let skill = known_skills(&stage, &flags).position(|skill| !cooldowns.contains_key(&skill));
    let (goal, guarded) = (walker.path().last().unwrap_or(walker.cell()), guard_breaks.nearest());
    // An opening that comes with an attack is noticed no sooner than the attack.
    let is_ready = attacks.iter().all(|it| it.seconds >= REACTION_SECONDS);
    match guarded.as_ref().filter(|_| is_ready).map(|(_, opening)| opening) {
        Some(GuardBreak::UseSkill) if let Some(skill) = skill.filter(|_| is_fighting) => {
            return Some(Reflex::Do(Intent::Skill(skill)));
        }
        Some(GuardBreak::Stand(cells))
            if !cells.contains(&goal)
                && let Some(&cell) = cells.iter().find(|cell| is_safe(cell)) =>
        {
            return Some(Reflex::Do(Intent::Steer(cell)));
        }
        Some(&GuardBreak::Use(object))
            if noticed.is_empty() && errands.current() != Some(&Errand::Approach(object)) =>
        {
            return Some(Reflex::Do(Intent::Pursue(Errand::Approach(object))));
        }
        _ => {}
    }
    if !is_safe(&goal) {
        let steps = |&from: &Ground| {
            let cells = Ground::STEPS.map(|step| from + step).into_iter();
            cells.filter(|&to| scene.can_roam(from, to, &flags)).collect::<Vec<_>>()
        };
        return Some(Reflex::Do(Intent::Steer(*bfs(&walker.next_cell(), steps, is_safe)?.last()?)));
    }
    if fighter.is_low() && food.0 == 0.0 && progress.best_food(&stage, 0).is_some() && is_fighting {
        return Some(Reflex::Do(Intent::Eat));
    }
    let holds_place = match guarded {
        Some((_, GuardBreak::Stand(_))) => walker.is_walking() || !is_fighting,
        Some((_, GuardBreak::Use(_))) => true,
        _ => false,
    };
    if !noticed.is_empty() || holds_place {
        return Some(Reflex::Wait);
    }
    // He takes the gains on offer in turn. A skill is wasted on a guard, and may be needed to break it.
    let gain = progress.gains_on_offer(&stage).min_by_key(|&item| progress.carried(item));
    let skill = skill.filter(|_| is_fighting && guarded.is_none());
    gain.map(Intent::Use).or(skill.map(Intent::Skill)).map(Reflex::Do)
}
