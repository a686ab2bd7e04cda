//! The hero's health and level, his bag, and the buttons that open menus.

use bevy::{picking::hover::Hovered, prelude::*};

use crate::{
    play::{
        Hero, Stage,
        story::{Fighter, Intent, Progress},
    },
    ui::{
        Action, Screen, UiSet, Words,
        theme::{
            BODY, BRASS, GOLD, JADE, PAPER, SMALL, VERMILION, WELL, centred, clickable, column, edged, gauge,
            panel, portrait_node, refill, row,
        },
        words_or_stage_changed,
    },
    view::Gallery,
};

pub(super) fn plugin(app: &mut App) {
    let bag_changed = words_or_stage_changed.or_eager(resource_changed::<Progress>);
    let panels = (
        show_hero,
        show_bag.run_if(bag_changed),
        show_tooltips,
        show_buttons.run_if(resource_changed::<Words>),
    );
    app.add_systems(Update, panels.in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct HeroSlot;

#[derive(Component)]
pub(super) struct BagSlot;

#[derive(Component)]
pub(super) struct ButtonSlot;

/// Shown while its parent is under the cursor.
#[derive(Component)]
struct Tooltip;

fn show_hero(
    mut commands: Commands,
    slot: Single<Entity, With<HeroSlot>>,
    stage: Res<Stage>,
    words: Res<Words>,
    progress: Res<Progress>,
    hero: Single<&Fighter, With<Hero>>,
    mut gallery: Gallery,
    mut shown: Local<(u32, u32)>,
) {
    let now = (hero.health, progress.xp);
    if std::mem::replace(&mut *shown, now) == now && !words.is_changed() && !stage.is_changed() {
        return;
    }
    let (world, level) = (stage.world(), progress.level());
    let earned = (progress.xp - level.xp()) as f32 / (level.next().xp() - level.xp()) as f32;
    let portrait = world.hero.and_then(|figure| world.art.figures[figure].portrait);
    refill(&mut commands, *slot, |slot| {
        let mut frame = slot.spawn(panel(7.0, row(9.0)));
        if let Some(portrait) = portrait {
            frame.with_child(portrait_node(gallery.image(portrait), 52.0));
        }
        frame.with_child((
            column(4.0),
            children![
                (
                    Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) },
                    children![
                        words.text(words.with("level", [("level", level.0.into())]), BODY, GOLD),
                        words.text(format!("{}/{}", hero.health, hero.most_health), SMALL, PAPER),
                    ],
                ),
                gauge(Vec2::new(150.0, 12.0), hero.health as f32 / hero.most_health as f32, VERMILION),
                gauge(Vec2::new(150.0, 6.0), earned, GOLD),
            ],
        ));
    });
}

fn show_bag(
    mut commands: Commands,
    slot: Single<Entity, With<BagSlot>>,
    stage: Res<Stage>,
    words: Res<Words>,
    progress: Res<Progress>,
    mut gallery: Gallery,
) {
    let world = stage.world();
    refill(&mut commands, *slot, |slot| {
        if progress.bag.is_empty() {
            return;
        }
        let grid =
            Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), max_width: px(super::SIDE_WIDTH), ..row(4.0) };
        slot.spawn(panel(6.0, grid)).with_children(|bag| {
            for (&id, &count) in &progress.bag {
                let item = &world[id];
                let name = words.of(&item.name);
                let tip = if item.heals > 0 {
                    words.with("item-heals", [("name", name.into()), ("health", item.heals.into())])
                } else {
                    name.into()
                };
                let absolute = Node { position_type: PositionType::Absolute, ..default() };
                let mut pocket = bag.spawn((
                    Node { width: px(42), height: px(42), ..centred(edged(4.0)) },
                    BorderColor::all(if item.heals > 0 {
                        JADE.with_alpha(0.6)
                    } else {
                        BRASS.with_alpha(0.5)
                    }),
                    clickable(Action::Play(Intent::Use(id)), WELL),
                ));
                if let Some(icon) = item.icon {
                    let image = gallery.image(world.art.icons[icon]);
                    pocket.with_child((
                        ImageNode::new(image),
                        Node { width: px(36), height: px(36), ..default() },
                    ));
                }
                pocket.with_child((
                    words.floating(count.to_string(), SMALL, PAPER),
                    Node { right: px(3), bottom: px(0), ..absolute.clone() },
                ));
                pocket.with_child((
                    (Tooltip, Visibility::Hidden, Pickable::IGNORE, GlobalZIndex(1)),
                    panel(5.0, Node { left: px(0), bottom: px(50), ..absolute }),
                    children![(words.text(tip, SMALL, PAPER), TextLayout::no_wrap(), Pickable::IGNORE)],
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

fn show_buttons(mut commands: Commands, slot: Single<Entity, With<ButtonSlot>>, words: Res<Words>) {
    refill(&mut commands, *slot, |slot| {
        for (key, screen) in [("button-chart", Screen::Chart), ("button-menu", Screen::Pause)] {
            slot.spawn(words.button(words.get(key), SMALL, Action::Open(screen)));
        }
    });
}
