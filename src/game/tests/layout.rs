//! Text stays in its place, and labels stay off the hero and each other.

use bevy::{input::keyboard::Key, prelude::*, text::TextLayoutInfo, ui::UiGlobalTransform};

use super::{new_game, test_game::TestGame};
use crate::{
    play::{Dialogue, Progress, Seen, Stage, WorldFlags, headless::Inspect, testing::recipe},
    story::QuestState,
    ui::{Language, SceneLabel, Settings},
    world::{GameWorld, Script, TopicId},
};

/// The smallest window that is supported and a 4K one, each with the interface at its largest.
const WINDOWS: [UVec2; 2] = [UVec2::new(1024, 600), UVec2::new(3840, 2160)];

fn rectangle(app: &World, entity: Entity) -> Rect {
    Rect::from_center_size(
        app.get::<UiGlobalTransform>(entity).unwrap().translation,
        app.get::<ComputedNode>(entity).unwrap().size(),
    )
}

/// Asserts that each visible text lies within all the nodes around it, up to one that scrolls or floats.
#[track_caller]
fn assert_no_overflow(game: &mut TestGame) {
    let app = game.app.world_mut();
    let mut texts = app.query::<(Entity, &Text, &TextLayoutInfo, &InheritedVisibility)>();
    for (entity, text, layout, _) in texts.iter(app).filter(|(.., visibility)| visibility.get()) {
        let glyphs =
            layout.run_geometry.iter().map(|run| run.bounds).fold(Rect::EMPTY, |all, run| all.union(run));
        // A line may end in a space that hangs over the edge.
        let slack = 1.5 + 0.35 * layout.run_geometry.first().map_or(0.0, |run| run.bounds.height());
        let (mut inner, own) = (entity, rectangle(app, entity));
        let mut drawn = Rect { min: own.min + glyphs.min, max: own.min + glyphs.max };
        while !glyphs.is_empty() {
            let (node, room) = (app.get::<Node>(inner).unwrap(), rectangle(app, inner).inflate(slack));
            if node.overflow.y == OverflowAxis::Scroll {
                (drawn.min.y, drawn.max.y) = (room.center().y, room.center().y);
            }
            let fits = room.contains(drawn.min) && room.contains(drawn.max);
            assert!(
                fits || node.overflow.x == OverflowAxis::Scroll,
                "{:?} at {drawn:?} overflows {room:?}",
                text.0
            );
            let Some(parent) =
                app.get::<ChildOf>(inner).filter(|_| node.position_type != PositionType::Absolute)
            else {
                break;
            };
            inner = parent.parent();
        }
    }
}

/// Asserts that no panel which fits its contents is much taller than they are. That happens if a text is
/// measured at a width that it does not get.
#[track_caller]
fn assert_no_empty_space(game: &mut TestGame) {
    fn bottom_of_contents(app: &World, entity: Entity) -> f32 {
        let children =
            app.get::<Children>(entity).into_iter().flatten().filter(|&&it| app.get::<Node>(it).is_some());
        let bottoms = children.map(|&child| bottom_of_contents(app, child));
        bottoms.reduce(f32::max).unwrap_or(rectangle(app, entity).max.y)
    }
    let app = game.app.world_mut();
    let mut nodes = app.query::<(Entity, &Node, &InheritedVisibility)>();
    for (entity, node, visibility) in nodes.iter(app) {
        let is_fitted = node.height == Val::Auto
            && [Val::Auto, px(0)].contains(&node.min_height)
            && node.flex_grow == 0.0;
        if visibility.get() && is_fitted && node.border.top != px(0) {
            let panel = rectangle(app, entity);
            assert!(
                panel.max.y - bottom_of_contents(app, entity) < 60.0 * app.resource::<UiScale>().0,
                "{panel:?}"
            );
        }
    }
}

fn look(game: &mut TestGame) {
    game.frames(1);
    assert_no_empty_space(game);
    assert_no_overflow(game);
}

fn show_every_line(game: &mut TestGame, world: &GameWorld) {
    let steps = world
        .story
        .quests
        .iter()
        .flat_map(|(_, quest)| &quest.steps)
        .map(|step| (&step.say, &step.afterwards, &step.replies));
    let topics = world.story.topics.iter().map(|topic| (&topic.say, &topic.afterwards, &topic.replies));
    let lines =
        |script: &Script| script.iter().filter_map(|beat| beat.value.line()).cloned().collect::<Vec<_>>();
    let mut show = |line, replies: &[TopicId]| {
        game.app.world_mut().resource_mut::<Dialogue>().show(line, replies);
        look(game);
    };
    for (say, afterwards, replies) in steps.chain(topics) {
        let last = lines(say).len();
        for (number, line) in (1..).zip(lines(say).into_iter().chain(lines(afterwards))) {
            show(line, if number == last { replies } else { &[] });
        }
    }
    for (id, actor) in world.story.actors.iter() {
        for text in &actor.says {
            show(
                crate::world::Line { speaker: crate::world::Speaker::Actor(id), words: text.value.clone() },
                &[],
            );
        }
    }
    game.app.insert_resource(Dialogue::default());
}

/// Every step in the tracker, each ending, and the description of every item.
fn show_every_quest_and_item(game: &mut TestGame, world: &GameWorld) {
    for (id, quest) in world.quests() {
        for step in 0..=quest.steps.len() {
            let mut progress = game.app.world_mut().resource_mut::<Progress>();
            progress.state_mut().quests[id.index()] = QuestState { step, count: 0 };
            look(game);
        }
        if !quest.ending.is_empty() {
            game.app.world_mut().resource_mut::<Progress>().state_mut().ending = Some(id);
            (0..3).for_each(|_| look(game));
            game.app.world_mut().resource_mut::<Progress>().state_mut().ending = None;
            game.press(KeyCode::Escape, Key::Escape);
        }
    }
    for (item, _) in world.story.items.iter().filter(|(_, item)| !item.is_counter) {
        game.app.world_mut().resource_mut::<Progress>().state_mut().bag = [(item, 99)].into();
        game.frames(1);
        let (_, count) = game.texts().into_iter().find(|(text, _)| text == "99").unwrap();
        game.point_at(count.center());
        (0..3).for_each(|_| look(game));
    }
}

#[test]
fn no_built_in_text_overflows_in_either_language_at_the_usual_smallest_or_largest_size() {
    let (mut game, _folder) = new_game(GameWorld::built_in());
    let (world, start) = (game.get::<Stage>().clone(), game.get::<Progress>().clone());
    // The rules stand still, while the interface is shown one state after another.
    game.set_ticks_a_frame(0);
    let extremes = ["en", "zh"].into_iter().flat_map(|tag| WINDOWS.map(|window| (tag, window, 150)));
    for (tag, window, interface_scale) in [("en", UVec2::new(1280, 720), 100)].into_iter().chain(extremes) {
        game.app.insert_resource(Settings {
            language: Some(Language::from_tag(tag)),
            interface_scale,
            ..default()
        });
        game.app.insert_resource(start.clone()).insert_resource(WorldFlags::default());
        // A gamepad's hints are longer.
        let device = if window.x > 2000 { crate::ui::Device::Gamepad } else { default() };
        game.resize(window.x, window.y);
        game.app.insert_resource(device);
        show_every_line(&mut game, &world);
        show_every_quest_and_item(&mut game, &world);
        for (key, letter) in [
            (KeyCode::KeyJ, "j"),
            (KeyCode::KeyM, "m"),
            (KeyCode::KeyC, "c"),
            (KeyCode::KeyH, "h"),
            (KeyCode::F1, "é"),
        ] {
            game.press(key, Key::Character(letter.into()));
            look(&mut game);
            game.press(KeyCode::Escape, Key::Escape);
        }
        game.press(KeyCode::Escape, Key::Escape);
        look(&mut game);
        let settings =
            game.texts().into_iter().find(|(text, _)| ["Settings", "设置"].contains(&text.as_str())).unwrap();
        game.click(settings.1.center());
        look(&mut game);
        (0..2).for_each(|_| game.press(KeyCode::Escape, Key::Escape));
    }
}

#[test]
fn with_large_text_a_shops_wares_have_a_line_each_and_every_skill_and_the_food_are_in_the_window() {
    let (mut game, _folder) = new_game(GameWorld::built_in());
    let world = game.get::<Stage>().clone();
    game.set_ticks_a_frame(0);
    game.app.world_mut().resource_mut::<Settings>().interface_scale = 150;
    game.app.world_mut().resource_mut::<Progress>().state_mut().bag =
        [(world.item("bun").unwrap(), 1)].into();
    world.flags.iter().for_each(|(flag, _)| game.app.world_mut().resource_mut::<WorldFlags>().insert(flag));
    game.resize(1024, 600);
    assert_within_window(&mut game);

    let is_sword = |topic: &&crate::world::Topic| matches!(topic.label, crate::world::Label::Buy(item) if Some(item) == world.item("sword"));
    let ware = world.story.topics.iter().find(is_sword).unwrap();
    let shop = &world[ware.parent.unwrap()];
    let line = shop.say.iter().find_map(|beat| beat.value.line()).unwrap().clone();
    game.app.world_mut().resource_mut::<Dialogue>().show(line, &shop.replies);
    game.frames(3);
    let heights = game
        .texts()
        .into_iter()
        .filter(|(text, _)| text.starts_with("Buy:"))
        .map(|(_, place)| place.height());
    assert!(heights.reduce(f32::max).unwrap() < 30.0);
}

#[test]
fn labels_cover_neither_the_hero_nor_each_other_and_a_crowd_has_one_name() {
    let crowd: Vec<_> = (1..7)
        .flat_map(|x| [("ann", x, 2), (["a", "b", "c"][x % 3], x, 0)])
        .map(|(id, x, y)| format!(r#"(id: "{id}", at: ({x}, {y}))"#))
        .collect();
    let cast = ["a", "b", "c"]
        .map(|id| format!(r#"(id: "{id}", name: "Somebody with a long name {id}", figure: "monk")"#));
    let (crowd, cast) = (crowd.join(","), format!(r#"{}, (id: "ann", figure"#, cast.join(",")));
    let (mut game, _folder) = new_game(recipe(
        "An offered quest",
        &[(r#"(id: "ann", at: (3, 0))"#, &crowd), (r#"(id: "ann", figure"#, &cast)],
    ));
    let far_end = game.get::<Stage>().world().place("yard:7,1").unwrap();
    game.app.world_mut().write_message(crate::play::TravelOrder::To(far_end.into()));
    game.until(|game| {
        let feet = game.app.world_mut().hero().position().extend(0.0);
        let mut taken = vec![Rect::from_corners(
            game.on_screen(feet + Vec3::Z * 0.3) - 8.0,
            game.on_screen(feet + Vec3::Z * 1.4) + 8.0,
        )];
        let app = game.app.world_mut();
        let mut labels = app.query_filtered::<(Entity, &InheritedVisibility), With<SceneLabel>>();
        for (label, _) in labels.iter(app).filter(|(_, visibility)| visibility.get()) {
            let place = rectangle(app, label);
            assert!(
                taken.iter().all(|other| other.intersect(place).is_empty()),
                "{place:?} covers one of {taken:?}"
            );
            taken.push(place);
        }
        assert!(game.texts().iter().filter(|(text, _)| text == "Ann").count() <= 1);
        game.place() == "yard:7,1" && taken.len() == 5
    });
}

#[test]
fn a_portals_label_keeps_off_someone_who_stands_behind_the_portal() {
    let unnamed = [
        (r#"Talk("ann")"#, r#"Reach(scene: "yard", at: (0, 2))"#),
        (r#""herbalist""#, r#""herbalist", extra: true"#),
    ];
    for changes in [&[][..], &unnamed] {
        let (mut game, _folder) = new_game(recipe("A toll", changes));
        game.frames(4);
        assert_eq!(game.shows("Ann"), changes.is_empty());
        let ann = Rect::from_center_size(game.on_screen([3.5, 0.5, 0.7]), Vec2::splat(24.0));
        let label = game.texts().into_iter().find(|(text, _)| text.contains("Toll")).unwrap().1;
        assert!(label.intersect(ann).is_empty(), "{label:?} covers {ann:?}");
    }
}

#[test]
fn a_portals_label_keeps_out_from_under_the_panels() {
    let (mut game, _folder) = new_game(recipe("A toll", &[("at: (3, 0)", "at: (0, 0)")]));
    game.resize(1024, 600);
    game.frames(4);
    let find = |game: &mut TestGame, words| {
        game.texts().into_iter().find(|(text, _)| text.contains(words)).map(|(_, place)| place)
    };
    let (label, menu) = (find(&mut game, "Toll").unwrap(), find(&mut game, "Menu (").unwrap());
    // The camera is moved so that the label would be on the menu's button.
    let viewport = game.get::<crate::view::Viewport>();
    let shift = viewport.to_world(label.center()) - viewport.to_world(menu.center());
    let centre = crate::iso::unproject((viewport.world.center() + shift) * Vec2::new(1.0, -1.0));
    game.app.world_mut().resource_mut::<crate::view::CameraRig>().fixed_on =
        Some(crate::iso::Ground::containing(centre));
    game.frames(4);
    let label = find(&mut game, "Toll").unwrap_or_else(|| panic!("no label among {:?}", game.texts()));
    assert!(
        label.center().distance(menu.center()) < 100.0 && label.max.y <= menu.min.y,
        "{label:?} is under {menu:?}"
    );
}

#[test]
fn long_speech_is_read_page_by_page_and_its_replies_come_last() {
    let speech = format!("{}What runs", "It was a dark and stormy night. ".repeat(10));
    let (mut game, _folder) = new_game(recipe("A choice", &[("What runs", &speech)]));
    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.shows("stormy"));
    assert!(!game.shows("never walks") && !game.shows("A river."));
    game.press(KeyCode::Space, Key::Space);
    assert!(game.shows("never walks") && game.shows("A river."));
}

#[test]
fn the_tracker_folds_to_one_quest_with_no_hint() {
    let (mut game, _folder) = new_game(crate::play::testing::hamlet(&[]));
    assert_eq!(game.links().len(), 2);
    game.click_on("Fold (T)");
    assert_eq!(game.links().len(), 1);
    game.press(KeyCode::KeyT, Key::Character("t".into()));
    assert_eq!(game.links().len(), 2);
}

#[test]
fn the_hero_talks_from_one_side_and_not_from_in_front_or_behind() {
    let (mut game, _folder) = new_game(recipe("A choice", &[("at: (3, 0)", "at: (1, 2)")]));
    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.shows("A river."));
    assert!(["yard:0,2", "yard:1,1"].contains(&game.place().as_str()), "{}", game.place());
}

/// Asserts that every text and icon that is not in a scrolling list lies within the window.
#[track_caller]
fn assert_within_window(game: &mut TestGame) {
    let app = game.app.world_mut();
    let window = Rect::from_corners(Vec2::ZERO, app.get::<Window>(game.window).unwrap().size()).inflate(1.0);
    let mut nodes = app.query_filtered::<(Entity, &InheritedVisibility), Or<(With<Text>, With<ImageNode>)>>();
    for (entity, _) in nodes.iter(app).filter(|(_, visibility)| visibility.get()) {
        let mut around = std::iter::successors(Some(entity), |&it| Some(app.get::<ChildOf>(it)?.parent()));
        let may_be_outside = |it| {
            app.get::<Node>(it).unwrap().overflow.y == OverflowAxis::Scroll
                || app.get::<SceneLabel>(it).is_some()
        };
        let place = rectangle(app, entity);
        assert!(
            around.any(may_be_outside) || window.union(place) == window,
            "{:?} at {place:?}",
            app.get::<Text>(entity)
        );
    }
}

#[test]
fn no_line_of_the_journal_overlaps_the_next_and_the_bag_keeps_its_items_at_any_size() {
    let (mut game, _folder) = new_game(GameWorld::built_in());
    let world = game.get::<Stage>().clone();
    game.set_ticks_a_frame(0);
    let mut progress = game.app.world_mut().resource_mut::<Progress>();
    progress.state_mut().bag = world.story.items.iter().take(10).map(|(item, _)| (item, 2)).collect();
    for (id, quest) in world.quests() {
        progress.state_mut().quests[id.index()].step = quest.steps.len();
    }
    let state = progress.clone();
    let mut seen = game.app.world_mut().resource_mut::<Seen>();
    world.quests().for_each(|(quest, _)| seen.journal.guess(&world, &state, &default(), quest, &[]));
    for width in [1088, 1024, 1152, 1216, 1344] {
        game.resize(width, width * 9 / 16);
        look(&mut game);
        assert_within_window(&mut game);
        game.click_on("Journal (J)");
        for (quest, _) in world.quests() {
            let menu = crate::ui::Menu::Journal(Some(quest));
            game.app.world_mut().resource_mut::<NextState<crate::ui::Menu>>().set(menu);
            game.frames(1);
            look(&mut game);
        }
        game.press(KeyCode::Escape, Key::Escape);
    }
}

#[test]
fn a_full_bag_scrolls_and_long_words_wrap() {
    let word = "Donaudampfschifffahrtsgesellschaftskapitaenswitwenrentenauszahlungsstelle";
    let items = (0..120).map(|number| format!(r#"(id: "i{number}", name: "{word}"), "#)).collect::<Vec<_>>();
    let edits = [
        (r#"items: [(id: "herb""#, format!(r#"items: [{}(id: "herb""#, items.concat())),
        (r#"(id: "errand","#, format!(r#"(id: "errand", name: "{word}","#)),
        ("The Green", word.to_owned()),
        (r#""Smith""#, format!("{word:?}")),
        ("Boars, then herbs.", word.repeat(2)),
    ];
    let edits = edits.each_ref().map(|(old, new)| (*old, new.as_str()));
    let (mut game, _folder) = new_game(crate::play::testing::hamlet(&edits));
    let items: Vec<_> = game.get::<Stage>().story.items.iter().map(|(item, _)| item).collect();
    game.app.world_mut().resource_mut::<Progress>().state_mut().bag =
        (2..).zip(items).map(|(count, item)| (item, count)).collect();
    game.resize(1280, 720);
    look(&mut game);
    game.resize(1024, 600);
    let check = |game: &mut TestGame| {
        look(game);
        assert_within_window(game);
    };
    check(&mut game);

    let count = |game: &mut TestGame, count: &str| {
        game.texts().into_iter().find(|(text, _)| text == count).unwrap().1
    };
    let first = count(&mut game, "2");
    game.point_at(first.center());
    (0..3).for_each(|_| check(&mut game));
    let wheel = bevy::input::mouse::MouseWheel {
        unit: bevy::input::mouse::MouseScrollUnit::Line,
        x: 0.0,
        y: -100.0,
        window: game.window,
        phase: bevy::input::touch::TouchPhase::Moved,
    };
    game.app.world_mut().write_message(bevy::window::WindowEvent::from(wheel));
    game.frames(3);
    assert!((first.min.y..600.0).contains(&count(&mut game, "124").center().y));

    game.press(KeyCode::Space, Key::Space);
    check(&mut game);
    game.until(|game| game.get::<Dialogue>().is_open());
    check(&mut game);
    game.press(KeyCode::KeyM, Key::Character("m".into()));
    assert_within_window(&mut game);
}
