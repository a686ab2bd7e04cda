//! The bag. Pointing at an item says what it is, and a click eats or wears it.

use bevy::{input_focus::InputFocus, picking::hover::Hovered, prelude::*};

use super::SIDE_WIDTH;
use crate::{
    play::{Intent, Progress, Stage, WorldFlags},
    story::StoryState,
    ui::{
        Action, Localization, UiSet,
        buttons::clickable,
        input::Control,
        language_or_scene_changed,
        refresh::refresh,
        scrolling::scrolling,
        tones::{EDGE, FAINT, HEADING, LINK, Rim, TEXT, WELL},
        widgets::{BODY, SMALL, centred, column, edged, panel},
    },
    view::ImageCache,
    world::{Flags, GameWorld, ItemId},
};

const COLUMNS: usize = 5;
const CELL_SIDE: f32 = 42.0;
const CELL_GAP: f32 = 4.0;
/// A fuller bag scrolls. The half row shows that there is more.
const MOST_ROWS: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    let bag_changed = language_or_scene_changed.or_eager(resource_changed::<Progress>);
    app.add_systems(Update, (show_bag.run_if(bag_changed), describe_hovered).chain().in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct BagSlot;

/// Holds the description of the item under the cursor.
#[derive(Component)]
struct DescriptionSlot(Option<ItemId>);

#[derive(Component)]
struct BagCell(ItemId);

impl Localization {
    /// What eating or wearing an item does, in a few words. Each number of gear is compared with what he wears.
    pub(in crate::ui) fn powers(&self, world: &GameWorld, state: &StoryState, id: ItemId) -> String {
        let numbers = |item: ItemId| {
            let gain = world[item].gear.map(|gear| gear.gain).or(world[item].level_gain).unwrap_or_default();
            [gain.damage, gain.health, gain.armour, world[item].heals].into_iter()
        };
        let worn =
            world[id].gear.and_then(|gear| state.worn.get(&gear.slot)).copied().filter(|&worn| worn != id);
        let keys = ["item-damage", "item-health", "item-armour", "item-restores"];
        let powers = keys.into_iter().zip(numbers(id).zip(numbers(worn.unwrap_or(id))));
        let power = |(key, (own, other)): (_, (u32, u32))| {
            let power = self.with(key, [("amount", own.into())]);
            let change = ("change", format!("{:+}", i64::from(own) - i64::from(other)).into());
            if worn.is_some() { self.with("item-compared", [("power", power.into()), change]) } else { power }
        };
        powers.filter(|&(_, (own, other))| own + other > 0).map(power).collect::<Vec<_>>().join(", ")
    }
}

fn show_bag(
    mut commands: Commands,
    slot: Single<Entity, With<BagSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    mut image_cache: ImageCache,
) {
    refresh(&mut commands, *slot, |slot| {
        let things: Vec<_> = progress.bag.keys().copied().filter(|&item| !stage[item].is_counter).collect();
        if things.is_empty() {
            return;
        }
        let above = Node {
            position_type: PositionType::Absolute,
            bottom: percent(100),
            width: px(SIDE_WIDTH),
            padding: UiRect::bottom(px(8)),
            ..default()
        };
        slot.spawn((DescriptionSlot(None), above, Pickable::IGNORE, GlobalZIndex(1)));
        let grid = Node {
            display: Display::Grid,
            grid_template_columns: RepeatedGridTrack::px(things.len().min(COLUMNS) as u16, CELL_SIDE),
            row_gap: px(CELL_GAP),
            column_gap: px(CELL_GAP),
            flex_shrink: 0.0,
            ..default()
        };
        // The layout does not report how far a grid's rows overflow, so a column around it does the scrolling.
        let window = scrolling(Node { max_height: px(MOST_ROWS * (CELL_SIDE + CELL_GAP)), ..column(0.0) });
        slot.spawn(panel(6.0, Node { min_height: px(0), ..column(0.0) })).with_children(|frame| {
            frame.spawn(window).with_children(|window| {
                window.spawn(grid).with_children(|bag| {
                    for item in things {
                        show_cell(bag, &locale, &stage, &progress, &flags, item, &mut image_cache);
                    }
                });
            });
        });
    });
}

fn show_cell(
    bag: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    progress: &Progress,
    flags: &Flags,
    id: ItemId,
    image_cache: &mut ImageCache,
) {
    let (item, count) = (&world[id], progress.carried(id));
    let border = match () {
        () if progress.is_wearing(id) => HEADING,
        () if item.heals > 0 => LINK.with_alpha(0.6),
        () => EDGE.with_alpha(0.5),
    };
    let mut cell = bag.spawn((
        (BagCell(id), Node { width: px(CELL_SIDE), height: px(CELL_SIDE), ..centred(edged(4.0)) }),
        Rim(border),
        clickable(Action::Play(Intent::Use(id)), WELL),
    ));
    if let Some(icon) = item.icon(flags) {
        let image = image_cache.image(world.art.icons[icon]);
        cell.with_child((ImageNode::new(image), Node { width: px(36), height: px(36), ..default() }));
    }
    if count > 1 {
        let corner = Node { position_type: PositionType::Absolute, right: px(0), bottom: px(0), ..default() };
        cell.with_child(locale.badge(count.to_string(), TEXT, corner));
    }
}

fn describe_hovered(
    mut commands: Commands,
    slot: Single<(Entity, &mut DescriptionSlot)>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    cells: Query<(Entity, &BagCell, &Hovered)>,
    focus: Res<InputFocus>,
) {
    let (slot, mut shown) = slot.into_inner();
    let hovered = cells
        .iter()
        .find(|&(entity, _, hovered)| hovered.get() || focus.get() == Some(entity))
        .map(|(_, cell, _)| cell.0);
    if std::mem::replace(&mut shown.0, hovered) == hovered && !progress.is_changed() && !locale.is_changed() {
        return;
    }
    refresh(&mut commands, slot, |slot| {
        let Some((id, item)) = hovered.map(|id| (id, &stage[id])) else { return };
        let usage = match item.gear {
            Some(_) if progress.is_wearing(id) => locale.get("item-worn"),
            Some(_) => locale.hint("item-wear", Control::GoOn),
            None if item.heals > 0 => locale.hint("item-eat", Control::GoOn),
            None => String::new(),
        };
        let about = item.about.as_ref().map_or("", |about| locale.of(about)).to_owned();
        let lines = [
            (locale.of(&item.name).to_owned(), BODY, HEADING),
            (about, SMALL, TEXT),
            (locale.powers(&stage, &progress, id), SMALL, LINK),
            (usage, SMALL - 1.0, FAINT),
        ];
        let mut card =
            slot.spawn((panel(8.0, Node { width: percent(100), ..column(3.0) }), Pickable::IGNORE));
        for (text, size, colour) in lines.into_iter().filter(|(text, ..)| !text.is_empty()) {
            card.with_child((locale.text(text, size, colour), Pickable::IGNORE));
        }
    });
}
