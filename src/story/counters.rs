//! The counts that a text shows in place of `{trust}`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::StoryState;
use crate::world::GameWorld;

/// The count of each of a world's counters, by its id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Counts(BTreeMap<String, u32>);

impl Counts {
    /// `text`, with each counter's count in place of its id in curly brackets.
    pub fn fill_in(&self, text: &str) -> String {
        self.0
            .iter()
            .fold(text.to_owned(), |text, (id, count)| text.replace(&format!("{{{id}}}"), &count.to_string()))
    }
}

impl StoryState {
    /// What the counters stand at.
    pub fn counts(&self, world: &GameWorld) -> Counts {
        let counters = world.story.items.iter().filter(|(_, item)| item.is_counter);
        Counts(counters.map(|(id, item)| (item.id.clone(), self.carried(id))).collect())
    }
}
