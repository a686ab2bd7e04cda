//! The bag. Pointing at an item says what it is, and a click eats or wears it.

use bevy::{picking::hover::Hovered, prelude::*};

use super::SIDE_WIDTH;
use crate::{
    play::{
        LoadedWorld,
        story::{Intent, Progress},
    },
    ui::{
        Action, Localization, UiSet, language_or_scene_changed,
        theme::{
            BODY, BRASS, FAINT, GOLD, JADE, PAPER, SMALL, WELL, centred, clickable, column, edged, panel,
            replace_children, row,
        },
    },
    view::ImageCache,
    world::{Item, ItemId},
};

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
    /// What eating or wearing an item does, in a few words.
    pub(super) fn powers(&self, item: &Item) -> String {
        let gear = item.gear.iter().flat_map(|gear| {
            [("item-damage", gear.damage), ("item-health", gear.health), ("item-armour", gear.armour)]
        });
        let powers = gear.chain([("item-restores", item.heals)]).filter(|&(_, amount)| amount > 0);
        powers.map(|(key, amount)| self.with(key, [("amount", amount.into())])).collect::<Vec<_>>().join(", ")
    }
}

fn show_bag(
    mut commands: Commands,
    slot: Single<Entity, With<BagSlot>>,
    world: Res<LoadedWorld>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    mut image_cache: ImageCache,
) {
    replace_children(&mut commands, *slot, |slot| {
        if progress.bag.is_empty() {
            return;
        }
        let absolute = || Node { position_type: PositionType::Absolute, ..default() };
        let above = Node {
            bottom: percent(100),
            width: px(SIDE_WIDTH),
            padding: UiRect::bottom(px(8)),
            ..absolute()
        };
        slot.spawn((DescriptionSlot(None), above, Pickable::IGNORE, GlobalZIndex(1)));
        let grid = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), max_width: px(SIDE_WIDTH), ..row(4.0) };
        slot.spawn(panel(6.0, grid)).with_children(|bag| {
            for (&id, &count) in &progress.bag {
                let item = &world[id];
                let border = match () {
                    () if progress.is_wearing(id) => GOLD,
                    () if item.heals > 0 => JADE.with_alpha(0.6),
                    () => BRASS.with_alpha(0.5),
                };
                let mut cell = bag.spawn((
                    (BagCell(id), Node { width: px(42), height: px(42), ..centred(edged(4.0)) }),
                    BorderColor::all(border),
                    clickable(Action::Play(Intent::Use(id)), WELL),
                ));
                if let Some(icon) = item.icon {
                    let image = image_cache.image(world.art.icons[icon]);
                    cell.with_child((
                        ImageNode::new(image),
                        Node { width: px(36), height: px(36), ..default() },
                    ));
                }
                if count > 1 {
                    cell.with_child(locale.badge(
                        count.to_string(),
                        PAPER,
                        Node { right: px(0), bottom: px(0), ..absolute() },
                    ));
                }
            }
        });
    });
}

fn describe_hovered(
    mut commands: Commands,
    slot: Single<(Entity, &mut DescriptionSlot)>,
    world: Res<LoadedWorld>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    cells: Query<(&BagCell, &Hovered)>,
) {
    let (slot, mut shown) = slot.into_inner();
    let hovered = cells.iter().find(|(_, hovered)| hovered.get()).map(|(cell, _)| cell.0);
    if std::mem::replace(&mut shown.0, hovered) == hovered {
        return;
    }
    replace_children(&mut commands, slot, |slot| {
        let Some((id, item)) = hovered.map(|id| (id, &world[id])) else { return };
        let usage = match item.gear {
            Some(_) if progress.is_wearing(id) => locale.get("item-worn"),
            Some(_) => locale.get("item-wear"),
            None if item.heals > 0 => locale.get("item-eat"),
            None => String::new(),
        };
        let about = item.about.as_ref().map_or("", |about| locale.of(about)).to_owned();
        let lines = [
            (locale.of(&item.name).to_owned(), BODY, GOLD),
            (about, SMALL, PAPER),
            (locale.powers(item), SMALL, JADE),
            (usage, SMALL - 1.0, FAINT),
        ];
        let mut card =
            slot.spawn((panel(8.0, Node { width: percent(100), ..column(3.0) }), Pickable::IGNORE));
        for (text, size, colour) in lines.into_iter().filter(|(text, ..)| !text.is_empty()) {
            card.with_child((locale.text(text, size, colour), Pickable::IGNORE));
        }
    });
}
