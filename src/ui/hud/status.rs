//! The hero's health and level, his bag, and the buttons that open menus.

use bevy::{picking::hover::Hovered, prelude::*};

use crate::{
    play::{
        CurrentScene, Hero, LoadedWorld,
        story::{Fighter, Intent, Progress},
    },
    ui::{
        Action, Localization, Menu, Session, UiSet, language_or_scene_changed,
        theme::{
            BODY, BRASS, EMBER, GOLD, JADE, PAPER, SMALL, VERMILION, WELL, centred, clickable, column, edged,
            gauge, panel, portrait_node, replace_children, row,
        },
    },
    view::ImageCache,
};

pub(super) fn plugin(app: &mut App) {
    let bag_changed = language_or_scene_changed.or_eager(resource_changed::<Progress>);
    let panels = (
        show_hero,
        show_bag.run_if(bag_changed),
        show_tooltips,
        show_unsaved.run_if(resource_changed::<Session>.or_eager(resource_changed::<Localization>)),
        show_buttons.run_if(resource_changed::<Localization>),
    );
    app.add_systems(Update, panels.in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct HeroSlot;

#[derive(Component)]
pub(super) struct BagSlot;

#[derive(Component)]
pub(super) struct ButtonSlot;

#[derive(Component)]
pub(super) struct JournalSlot;

#[derive(Component)]
pub(super) struct UnsavedSlot;

/// Shown while its parent is under the cursor.
#[derive(Component)]
struct Tooltip;

fn show_hero(
    mut commands: Commands,
    slot: Single<Entity, With<HeroSlot>>,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    hero: Single<&Fighter, With<Hero>>,
    mut image_cache: ImageCache,
    mut shown: Local<(u32, u32)>,
) {
    let now = (hero.health, progress.xp);
    if std::mem::replace(&mut *shown, now) == now && !locale.is_changed() && !current_scene.is_changed() {
        return;
    }
    let level = progress.level();
    let earned = (progress.xp - level.xp()) as f32 / (level.next().xp() - level.xp()) as f32;
    let portrait = world.hero.and_then(|figure| world.art.figures[figure].portrait);
    replace_children(&mut commands, *slot, |slot| {
        let mut frame = slot.spawn(panel(7.0, row(9.0)));
        if let Some(portrait) = portrait {
            frame.with_child(portrait_node(image_cache.image(portrait), 52.0));
        }
        frame.with_child((
            column(4.0),
            children![
                (
                    Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) },
                    children![
                        locale.text(locale.with("level", [("level", level.0.into())]), BODY, GOLD),
                        locale.text(format!("{}/{}", hero.health, hero.max_health), SMALL, PAPER),
                    ],
                ),
                gauge(Vec2::new(150.0, 12.0), hero.health as f32 / hero.max_health as f32, VERMILION),
                gauge(Vec2::new(150.0, 6.0), earned, GOLD),
            ],
        ));
    });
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
        let grid =
            Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), max_width: px(super::SIDE_WIDTH), ..row(4.0) };
        slot.spawn(panel(6.0, grid)).with_children(|bag| {
            for (&id, &count) in &progress.bag {
                let item = &world[id];
                let name = locale.of(&item.name);
                let tip = if item.heals > 0 {
                    locale.with("item-heals", [("name", name.into()), ("health", item.heals.into())])
                } else {
                    name.into()
                };
                let absolute = Node { position_type: PositionType::Absolute, ..default() };
                let mut cell = bag.spawn((
                    Node { width: px(42), height: px(42), ..centred(edged(4.0)) },
                    BorderColor::all(if item.heals > 0 {
                        JADE.with_alpha(0.6)
                    } else {
                        BRASS.with_alpha(0.5)
                    }),
                    clickable(Action::Play(Intent::Use(id)), WELL),
                ));
                if let Some(icon) = item.icon {
                    let image = image_cache.image(world.art.icons[icon]);
                    cell.with_child((
                        ImageNode::new(image),
                        Node { width: px(36), height: px(36), ..default() },
                    ));
                }
                cell.with_child((
                    locale.floating(count.to_string(), SMALL, PAPER),
                    Node { right: px(3), bottom: px(0), ..absolute.clone() },
                ));
                cell.with_child((
                    (Tooltip, Visibility::Hidden, Pickable::IGNORE, GlobalZIndex(1)),
                    panel(5.0, Node { left: px(0), bottom: px(50), ..absolute }),
                    children![(locale.text(tip, SMALL, PAPER), TextLayout::no_wrap(), Pickable::IGNORE)],
                ));
            }
        });
    });
}

fn show_tooltips(
    parents: Query<&Hovered, Changed<Hovered>>,
    mut tooltips: Query<(&ChildOf, &mut Visibility), With<Tooltip>>,
) {
    for (child_of, mut visibility) in &mut tooltips {
        if let Ok(hovered) = parents.get(child_of.parent()) {
            *visibility = if hovered.get() { Visibility::Inherited } else { Visibility::Hidden };
        }
    }
}

/// A game that is not being saved says so for as long as it lasts.
fn show_unsaved(
    mut commands: Commands,
    slot: Single<Entity, With<UnsavedSlot>>,
    locale: Res<Localization>,
    session: Res<Session>,
) {
    replace_children(&mut commands, *slot, |slot| {
        if let Some(problem) = &session.problem {
            let node = Node { width: px(super::SIDE_WIDTH), ..column(0.0) };
            slot.spawn((panel(8.0, node), children![locale.text(problem.describe(&locale), SMALL, EMBER)]));
        }
    });
}

fn show_buttons(
    mut commands: Commands,
    left: Single<Entity, With<JournalSlot>>,
    right: Single<Entity, With<ButtonSlot>>,
    locale: Res<Localization>,
) {
    let button = |key, action| locale.button(locale.get(key), SMALL, action);
    replace_children(&mut commands, *left, |slot| {
        slot.spawn(button("button-journal", Action::Open(Menu::Journal(None))));
    });
    replace_children(&mut commands, *right, |slot| {
        slot.spawn(button("button-map", Action::Open(Menu::WorldMap)));
        slot.spawn(button("button-menu", Action::Pause));
    });
}
