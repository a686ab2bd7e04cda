//! The numbered replies in the dialogue box, with what each costs.

use bevy::prelude::*;

use crate::{
    play::{Choice, Intent, JourneyQuestion},
    story::{StoryRules, StoryState},
    ui::{
        Action, Localization,
        buttons::clickable,
        tones::{EDGE, FAINT, HEADING, LINK, Rim, TEXT, WARNING, WELL},
        widgets::{BODY, SMALL, column, edged, filling, row},
    },
    view::ImageCache,
    world::{Flags, GameWorld, ItemId, Label, TopicId},
};

const ICON_SIDE: f32 = 22.0;

impl Localization {
    /// The words of a reply, or of a topic in a menu.
    pub(in crate::ui) fn topic(&self, world: &GameWorld, topic: TopicId) -> String {
        let of_item = |key, item: ItemId| self.named(key, &world[item].name);
        let is_trade = |&reply: &TopicId| matches!(world[reply].label, Label::Buy(_) | Label::Sell(_));
        match world[topic].label {
            Label::Text(ref text) => self.of(text).to_owned(),
            Label::Buy(item) => of_item("reply-buy", item),
            Label::Sell(item) => of_item("reply-sell", item),
            Label::Accept => self.get("reply-accept"),
            Label::Decline => self.get("reply-decline"),
            Label::Leave => self.get("reply-leave"),
            Label::None if world[topic].replies.iter().any(is_trade) => self.get("reply-trade"),
            Label::None => self.get("reply-other"),
        }
    }
}

/// What is asked when the choices come with no line of their own.
pub(super) fn question(locale: &Localization, world: &GameWorld, choices: &[Choice]) -> Option<String> {
    let Choice::HandOver { item, rival, .. } = *choices.first()? else { return None };
    let [item, quest] = [&world[item].name, &world[rival].name].map(|name| locale.of(name).into());
    Some(locale.with("hand-over-question", [("name", item), ("quest", quest)]))
}

/// The currency of these choices: the item in the first price that any of them has.
pub(super) fn money(world: &GameWorld, choices: &[Choice]) -> Option<ItemId> {
    choices.iter().find_map(|&choice| match choice {
        Choice::Topic(topic) => Some(price(world, topic).first()?.0),
        _ => None,
    })
}

/// The items that a reply costs or, for a sale, the items that the hero is paid.
fn price(world: &GameWorld, topic: TopicId) -> Vec<(ItemId, u32)> {
    match world[topic].label {
        Label::Sell(_) => world[topic].reward.items.clone(),
        _ => world.price(topic).collect(),
    }
}

pub(super) fn show(
    list: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    state: &StoryState,
    flags: &Flags,
    choices: &[Choice],
    journey: Option<&JourneyQuestion>,
    images: &mut ImageCache,
) {
    let rules = state.rules(world, flags);
    let mut icon = |parent: &mut ChildSpawnerCommands, item: ItemId| {
        if let Some(icon) = world[item].icon(flags) {
            let node = Node { width: px(ICON_SIDE), height: px(ICON_SIDE), flex_shrink: 0.0, ..default() };
            parent.spawn((ImageNode::new(images.image(world.art.icons[icon])), node));
        }
    };
    for (index, &choice) in choices.iter().enumerate() {
        let (words, topic) = match choice {
            Choice::Topic(topic) => (locale.topic(world, topic), Some(topic)),
            Choice::Step(step) => (locale.named("reply-quest", &world[step.quest].name), None),
            Choice::HandOver { .. } => (locale.get("reply-hand-over"), None),
            Choice::SetOut if journey.is_some_and(|it| it.threat.is_none() && it.left_behind.is_none()) => {
                (locale.get("reply-pay"), None)
            }
            Choice::SetOut => (locale.get("reply-set-out"), None),
            Choice::PayForSafety => (locale.get("reply-safer"), None),
            Choice::Leave if journey.is_some() => (locale.get("reply-stay"), None),
            Choice::Leave => (locale.get("reply-leave"), None),
        };
        let can_afford = topic.is_none_or(|topic| rules.can_afford(topic));
        let Node { border, border_radius, .. } = edged(4.0);
        let node =
            Node { border, border_radius, padding: UiRect::axes(px(8), px(3)), flex_shrink: 0.0, ..row(7.0) };
        let button = (node, Rim(EDGE.with_alpha(0.4)), clickable(Action::Play(Intent::Choose(index)), WELL));
        list.spawn(button).with_children(|line| {
            let fixed = |text: String, size, colour| {
                (locale.line(text, size, colour), Node { flex_shrink: 0.0, ..default() })
            };
            line.spawn(fixed((index + 1).to_string(), BODY - 1.0, HEADING));
            let label = topic.map(|topic| &world[topic].label);
            if let Some(&(Label::Buy(item) | Label::Sell(item))) = label {
                icon(line, item);
            }
            let mut texts = line.spawn(filling(column(0.0)));
            texts.with_child(locale.text(
                words,
                BODY - 1.0,
                if can_afford { TEXT } else { FAINT.with_alpha(0.6) },
            ));
            let powers = if let Some(&Label::Buy(item)) = label {
                locale.powers(world, state, item)
            } else {
                String::new()
            };
            if !powers.is_empty() {
                texts.with_child(locale.text(powers, SMALL - 1.0, LINK));
            }
            for (item, count) in topic.into_iter().flat_map(|topic| price(world, topic)) {
                let sign = if matches!(label, Some(Label::Sell(_))) { "+" } else { "" };
                line.spawn(fixed(
                    format!("{sign}{count}"),
                    BODY - 1.0,
                    if can_afford { HEADING } else { WARNING },
                ));
                icon(line, item);
            }
        });
    }
}
