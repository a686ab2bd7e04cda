//! The world map's list of characters, and the search that narrows it.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use crate::{
    play::{
        Stage,
        story::{Errand, Intent},
    },
    ui::{
        Action, Screen, Screens, Words,
        theme::{
            BODY, BRASS, FAINT, GOLD, JADE, PAPER, SKY, SMALL, WELL, clickable, column, edged, refill, row,
        },
    },
    world::{GameWorld, Phrase, Role},
};

const MOST_LISTED: usize = 200;
const LONGEST_QUERY: usize = 40;

#[derive(Resource, Default)]
pub(in crate::ui) struct Search {
    query: String,
    /// Until the field is clicked or typed in, M closes the map and is not a letter.
    pub is_typing: bool,
}

#[derive(Component)]
pub(super) struct SearchSlot;

/// A character or scene that matches: its name, where a character is, and the errand to it.
fn matches<'w>(world: &'w GameWorld, words: &Words, query: &str) -> Vec<(&'w str, &'w str, Errand)> {
    let query = query.trim().to_lowercase();
    let is_match = |name: &Phrase, id: &str| {
        [words.of(name), name.in_language("en"), id].iter().any(|text| text.to_lowercase().contains(&query))
    };
    let actors = &world.story.actors;
    let characters =
        actors.iter().filter(|(_, actor)| matches!(actor.role, Role::Character)).filter_map(|(id, actor)| {
            let &(scene, _) = actor.homes.first().filter(|_| is_match(&actor.name, actors.name(id)))?;
            Some((words.of(&actor.name), words.of(&world[scene].name), Errand::Meet(id)))
        });
    let scenes = world.scenes().filter(|(_, scene)| is_match(&scene.name, &scene.id));
    let scenes =
        scenes.map(|(id, scene)| (words.of(&scene.name), "", Errand::Go(crate::nav::Goal::Scene(id))));
    characters.chain(scenes).take(MOST_LISTED).collect()
}

pub(super) fn take_typing(
    mut keys: MessageReader<KeyboardInput>,
    mut compositions: MessageReader<Ime>,
    screens: Res<Screens>,
    stage: Res<Stage>,
    words: Res<Words>,
    window: Single<&mut Window>,
    mut search: ResMut<Search>,
    mut actions: MessageWriter<Action>,
) {
    let is_open = screens.top() == Some(Screen::Chart);
    window
        .into_inner()
        .map_unchanged(|window| &mut window.ime_enabled)
        .set_if_neq(is_open && search.is_typing);
    if !is_open {
        keys.clear();
        compositions.clear();
        if search.is_typing {
            *search = Search::default();
        }
        return;
    }
    let mut typed: String = compositions
        .read()
        .filter_map(|ime| if let Ime::Commit { value, .. } = ime { Some(value.as_str()) } else { None })
        .collect();
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        match &key.logical_key {
            _ if key.key_code == KeyCode::KeyM && !search.is_typing && typed.is_empty() => {}
            Key::Backspace => _ = typed.pop().or_else(|| search.query.pop()),
            Key::Tab => search.is_typing = true,
            Key::Enter if search.is_typing => {
                let first =
                    matches(stage.world(), &words, &(search.query.clone() + &typed)).into_iter().next();
                actions.write_batch(first.map(|(.., errand)| Action::Play(Intent::Pursue(errand))));
            }
            _ => typed
                .extend(key.text.iter().flat_map(|text| text.chars()).filter(|letter| !letter.is_control())),
        }
    }
    if !typed.is_empty() {
        search.query = search.query.chars().chain(typed.chars()).take(LONGEST_QUERY).collect();
        search.is_typing = true;
    }
}

pub(super) fn show_list(
    mut commands: Commands,
    slot: Single<(Entity, Ref<SearchSlot>)>,
    stage: Res<Stage>,
    words: Res<Words>,
    search: Res<Search>,
) {
    if !slot.1.is_added() && !search.is_changed() {
        return;
    }
    refill(&mut commands, slot.0, |slot| {
        let (text, colour) = if search.is_typing {
            (format!("{}|", search.query), PAPER)
        } else {
            (words.get("search"), FAINT)
        };
        slot.spawn((
            Node {
                padding: UiRect::axes(px(8), px(6)),
                flex_shrink: 0.0,
                overflow: Overflow::clip(),
                ..edged(4.0)
            },
            (BackgroundColor(WELL), BorderColor::all(if search.is_typing { GOLD } else { BRASS })),
            children![(words.text(text, BODY - 1.0, colour), TextLayout::no_wrap())],
        ))
        .observe(|_: On<Pointer<Press>>, mut search: ResMut<Search>| search.is_typing = true);

        slot.spawn(Node { overflow: Overflow::scroll_y(), min_height: px(0), ..column(0.0) }).with_children(
            |list| {
                let found = matches(stage.world(), &words, &search.query);
                if found.is_empty() {
                    list.spawn(words.floating(words.get("search-empty"), SMALL, FAINT));
                }
                for (name, place, errand) in found {
                    let colour = if place.is_empty() { SKY } else { JADE };
                    let node = Node {
                        padding: UiRect::axes(px(6), px(4)),
                        justify_content: JustifyContent::SpaceBetween,
                        flex_shrink: 0.0,
                        ..row(8.0)
                    };
                    list.spawn((
                        node,
                        clickable(Action::Play(Intent::Pursue(errand)), Color::NONE),
                        children![
                            words.text(name, SMALL + 0.5, colour),
                            (words.text(place, SMALL - 2.5, FAINT), TextLayout::justify(Justify::Right))
                        ],
                    ));
                }
            },
        );
    });
}
