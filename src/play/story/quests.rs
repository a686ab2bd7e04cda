//! Moving quests on, and handing out what is earned.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Deed, Dialogue, Dice, Errand, Errands, Fighter, Notice, Progress, QuestState};
use crate::{
    play::{Hero, Stage, Walker, WorldFlags},
    world::{ActorId, GameWorld, Line, Place, QuestId, Reward, Role, Speaker, Task},
};

/// Everything that finishing a step can change.
#[derive(SystemParam)]
pub(super) struct Ledger<'w, 's> {
    progress: ResMut<'w, Progress>,
    flags: ResMut<'w, WorldFlags>,
    dialogue: ResMut<'w, Dialogue>,
    hero: Single<'w, 's, &'static mut Fighter, With<Hero>>,
    notices: MessageWriter<'w, Notice>,
}

impl Ledger<'_, '_> {
    fn grant(&mut self, reward: &Reward) {
        for &flag in &reward.flags {
            self.flags.insert(flag);
        }
        for &(item, count) in &reward.items {
            self.progress.add(item, count);
            self.notices.write(Notice::Gained(item, count));
        }
        let before = self.progress.level();
        self.progress.xp = self.progress.xp.saturating_add(reward.xp);
        let level = self.progress.level();
        if level > before {
            let swing = self.hero.swing;
            **self.hero = Fighter::hero(level);
            self.hero.swing = swing;
            self.notices.write(Notice::Levelled(level));
        }
    }

    fn finish_step(&mut self, world: &GameWorld, quest: QuestId) {
        let Some(step) = self.progress.step(world, quest) else { return };
        if let Task::Deliver { item, count, .. } = step.task {
            self.progress.remove(item, count);
        }
        let state = &mut self.progress.quests[quest.index()];
        *state = QuestState { step: state.step + 1, count: 0 };
        self.dialogue.lines.extend(step.say.iter().cloned());
        self.notices.write(Notice::StepDone(quest));
        self.grant(&step.reward);
        if self.progress.is_done(world, quest) {
            self.notices.write(Notice::QuestDone(quest));
            self.grant(&world[quest].reward);
            if !world[quest].ending.is_empty() {
                self.progress.ending = Some(quest);
            }
        }
    }

    fn visit(&mut self, world: &GameWorld, actor: ActorId, errand: Option<&Errand>) {
        let awaiting = self.progress.awaiting(world, actor);
        let came_for =
            awaiting.iter().find(|&&quest| errand == Some(&Errand::for_quest(&self.progress, quest)));
        let says = &world[actor].says;
        if let Some(&quest) = came_for.or(awaiting.first()) {
            self.finish_step(world, quest);
        } else if !says.is_empty() && !matches!(world[actor].role, Role::Object { gives: Some(_) }) {
            let words = says[self.dialogue.remarks_made % says.len()].clone();
            self.dialogue.remarks_made += 1;
            self.dialogue.lines.push_back(Line { speaker: Speaker::Actor(actor), words });
        }
    }

    fn defeat(&mut self, world: &GameWorld, actor: ActorId, dice: &mut Dice) {
        let Some(monster) = world[actor].monster() else { return };
        let items =
            monster.drops.iter().filter(|&&(_, chance)| dice.f32() < chance).map(|&(item, _)| (item, 1));
        self.grant(&Reward { xp: monster.xp, items: items.collect(), flags: Vec::new() });
        for (quest, step) in self.progress.active(world) {
            if matches!(step.task, Task::Defeat { monster, .. } if monster == actor) {
                let count = &mut self.progress.quests[quest.index()].count;
                *count = count.saturating_add(1);
            }
        }
    }
}

pub(super) fn record_deeds(
    mut deeds: MessageReader<Deed>,
    stage: Res<Stage>,
    errands: Res<Errands>,
    mut dice: ResMut<Dice>,
    mut ledger: Ledger,
) {
    for &deed in deeds.read() {
        match deed {
            Deed::Visited(actor) => ledger.visit(stage.world(), actor, errands.current()),
            Deed::Defeated(actor) => ledger.defeat(stage.world(), actor, &mut dice),
        }
    }
}

/// Finishes the steps that need nobody to be spoken to: a count, or being somewhere.
pub(super) fn notice_met_goals(stage: Res<Stage>, hero: Single<&Walker, With<Hero>>, mut ledger: Ledger) {
    if !(ledger.progress.is_changed() || stage.is_changed() || hero.just_left.is_some()) {
        return;
    }
    let (world, standing) = (stage.world(), stage.place(hero.cell()));
    let is_met = |progress: &Progress, quest, task: &Task| match *task {
        Task::Defeat { count, .. } => progress.quest(quest).count >= count,
        Task::Gather { item, count } => progress.carried(item) >= count,
        Task::Reach { scene, at: None, .. } => scene == standing.scene,
        Task::Reach { scene, at: Some(cell), .. } => {
            world.places_around(Place { scene, cell }).any(|place| place == standing)
        }
        Task::Visit(_) | Task::Deliver { .. } => false,
    };
    // The next step may be met already.
    while let Some((quest, _)) = ledger
        .progress
        .active(world)
        .into_iter()
        .find(|(quest, step)| is_met(&ledger.progress, *quest, &step.task))
    {
        ledger.finish_step(world, quest);
    }
}

pub(super) fn notice_haven(stage: Res<Stage>, mut progress: ResMut<Progress>) {
    if stage.here().haven.is_some() && progress.haven != Some(stage.scene) {
        progress.haven = Some(stage.scene);
    }
}
