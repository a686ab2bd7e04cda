//! Changes a loaded game that an edit of its world has made impossible to finish.
//!
//! A change is made only if the prover shows that something cannot be finished without it, and can with it.

use super::Snapshot;
use crate::{
    play::Stage,
    prove::Outlook,
    story::{Moment, Said},
    world::{Place, StepId, TopicId},
};

impl Snapshot {
    /// The game to go on from, and whether the hero has been taken to his haven or the start.
    pub(super) fn mended_moment(&self, stage: &Stage) -> (Moment, bool) {
        let (saved, unsure) = self.moment(stage);
        if self.is_unedited(stage) {
            return (saved, false);
        }
        let nearby = self.nearest_connected_floor(stage, &saved.flags).filter(|&place| place != saved.place);
        let steps = saved.story.tracked_steps(stage);
        // An area whose line was on screen will begin again, so its reward is still to come.
        let outlook_from = |moment: &Moment| {
            let speaking = self.speaking_areas(stage).collect();
            Outlook::new(stage.planner(), &Moment { opened: &moment.opened - &speaking, ..moment.clone() })
        };
        let outlook = outlook_from(&saved);
        let readings = self.other_readings(stage, &saved, &unsure);
        let can_finish = |moment: &Moment, quest| outlook_from(moment).can_finish(quest);

        if outlook.can_finish(None) == Some(false) {
            let safe = [saved.story.waking_place(stage), stage.start()];
            let mut places: Vec<Place> = [saved.place].into_iter().chain(nearby).chain(safe).collect();
            places.dedup();
            let stories = || [&saved].into_iter().chain(&readings);
            let moments =
                places.iter().flat_map(|&place| stories().map(move |it| Moment { place, ..it.clone() }));
            if let Some(mended) = moments.skip(1).find(|moment| can_finish(moment, None) == Some(true)) {
                let is_rescued = mended.place != saved.place && Some(mended.place) != nearby;
                return (mended, is_rescued);
            }
            return (saved, false);
        }
        // With no main quest left, the prover cannot tell that new walls have shut him in.
        if let Some(place) = nearby.filter(|_| steps.iter().all(|step| stage[step.quest].side)) {
            return (Moment { place, ..saved }, false);
        }
        let sides =
            steps.iter().map(|step| step.quest).filter(|&quest| stage[quest].side && !readings.is_empty());
        let lost: Vec<_> = sides.filter(|&quest| outlook.can_finish(Some(quest)) == Some(false)).collect();
        let better = readings.into_iter().find(|moment| {
            lost.iter().any(|&quest| can_finish(moment, Some(quest)) == Some(true))
                && can_finish(moment, None) == Some(true)
        });
        (better.unwrap_or(saved), false)
    }

    /// The other games that the save may stand for: one in which some of the `unsure` areas are still to open, or
    /// one in which the hero has had a reward that has since been edited.
    fn other_readings(&self, stage: &Stage, saved: &Moment, unsure: &[TopicId]) -> Vec<Moment> {
        let reopened = unsure.chunks(1).chain([unsure]).map(|areas| {
            let opened = saved.opened.iter().copied().filter(|area| !areas.contains(area)).collect();
            Moment { opened, ..saved.clone() }
        });
        let mut readings: Vec<_> = reopened.collect();
        // In an old save, only a name that the world no longer has shows that it has been edited.
        let has_unknown_name = self.bag.keys().any(|name| stage.item(name).is_none())
            || self.flags.iter().any(|name| stage.flag(name).is_none());
        if self.version >= 3 || has_unknown_name {
            let (mut gifted, journal) = (saved.clone(), self.journal(stage, saved));
            let has_chosen =
                |step: StepId, reply| journal.keys(step.quest).contains(&Said::Reply(reply).key(stage));
            gifted.story.restore_possible_gifts(stage, &mut gifted.flags, has_chosen);
            readings.push(gifted);
        }
        readings.dedup();
        readings.retain(|moment| moment != saved);
        readings
    }
}
