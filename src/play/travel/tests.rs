//! Travellers among the story's systems and saves, in the world `hamlet`.

use super::*;
use crate::{
    nav::Goal,
    play::{
        Dialogue, Intent, Nearby, SpawnedActor,
        headless::Inspect,
        testing::{Game, hamlet},
    },
    save::Snapshot,
};

impl Game {
    fn at(&self, place: &str) -> Place {
        self.world().world().place(place).unwrap()
    }

    fn send_off(&mut self, traveller: Traveller, to: &str) -> Entity {
        let (entity, goal) = (self.app.world_mut().spawn(traveller).id(), Goal::Place(self.at(to)));
        self.app.world_mut().write_message(TravellerOrder(entity, TravelOrder::To(goal)));
        entity
    }

    fn place_of(&self, id: &str) -> String {
        let walker = self.app.world().get::<Walker>(self.get::<TravellersById>()[id]).unwrap();
        self.world().place_name(walker.place(&self.world()))
    }

    /// Runs until a traveller arrives, calling `each_tick` before every tick, and returns how many it took.
    fn ticks_until_arrival(&mut self, mut each_tick: impl FnMut(&mut Self)) -> u32 {
        let mut ticks = 0;
        self.until(|game| {
            ticks += 1;
            each_tick(game);
            game.app.world().just_sent().iter().any(|event| matches!(event, TravellerEvent::Arrived(..)))
        });
        ticks
    }
}

#[test]
fn a_traveller_crosses_three_scenes_in_the_same_ticks_watched_or_not() {
    let [unseen, watched] = [false, true].map(|is_watched| {
        let mut game = Game::new(hamlet(&[]));
        let away = game.at("keep:2,1");
        game.app.world_mut().write_message(Teleport(away));
        game.ticks(2);
        let courier = game.send_off(Traveller::new("courier"), "forge:3,0");
        let (mut track, mut ticks_in_view) = (Vec::new(), 0);
        game.ticks_until_arrival(|game| {
            let world = game.world();
            let walker = game.app.world().get::<Walker>(courier).unwrap();
            let place = walker.place(&world);
            track.push((place.scene, walker.position()));
            ticks_in_view += usize::from(game.app.world().get::<Nearby>(courier).is_some());
            if is_watched && game.app.world_mut().hero().scene() != place.scene {
                game.app.world_mut().write_message(Teleport(place));
            }
        });
        assert_eq!(game.place_of("courier"), "forge:3,0");
        assert!(if is_watched { ticks_in_view + 6 > track.len() } else { ticks_in_view == 0 });
        track
    });
    assert_eq!(unseen, watched);
}

#[test]
fn a_link_meets_someone_who_is_coming_the_other_way_and_he_then_walks_on() {
    // The delays put the meeting in each scene, and on both sides of a portal.
    for delay in (0..420).step_by(12) {
        let mut game = Game::new(hamlet(&[]));
        let start = game.at("forge:3,0");
        game.send_off(Traveller::new("smith").starting_at(start), "green:1,6");
        game.ticks(delay);
        game.follow("errand");
        assert!(game.get::<Dialogue>().is_open(), "after {delay} ticks, at {}", game.place());
        game.ticks(64);
        let met_at = game.place_of("smith");
        game.ticks(64);
        let (hero, smith) = (game.app.world_mut().hero_place(), game.at(&met_at));
        assert_eq!(
            (hero.scene, game.place_of("smith")),
            (smith.scene, met_at.clone()),
            "after {delay} ticks"
        );
        assert_ne!(met_at, "green:1,6", "after {delay} ticks");

        game.read_to_the_end();
        game.ticks_until_arrival(|_| {});
        assert_eq!((game.place_of("smith").as_str(), game.steps_done("errand")), ("green:1,6", 1));
    }
}

#[test]
fn a_link_follows_someone_from_scene_to_scene() {
    let mut game = Game::new(hamlet(&[]));
    game.send_off(Traveller::new("child").with_speed(4.0), "forge:3,0");
    game.follow("treat");
    assert_eq!(game.steps_done("treat"), 1);
    assert!(!game.place().starts_with("green"));
}

#[test]
fn a_character_is_not_at_home_while_he_is_a_traveller() {
    let mut game = Game::new(hamlet(&[]));
    let children = |game: &mut Game| {
        let (child, world) = (game.world().character("child").unwrap(), game.app.world_mut());
        world.query::<&SpawnedActor>().iter(world).filter(|actor| actor.0 == child).count()
    };
    let child = game.send_off(Traveller::new("child"), "wood:5,1");
    game.ticks(2);
    assert_eq!(children(&mut game), 1);
    game.ticks_until_arrival(|_| {});
    assert_eq!(children(&mut game), 0);
    game.app.world_mut().despawn(child);
    game.ticks(2);
    assert_eq!(children(&mut game), 1);
}

#[test]
fn a_game_saved_in_mid_journey_brings_everyone_to_their_goals() {
    for ticks in (10..400).step_by(13) {
        let mut game = Game::new(hamlet(&[]));
        game.send_off(Traveller::new("courier").with_speed(4.0), "forge:3,0");
        game.send(game.link(game.quest("errand")));
        game.ticks(ticks.min(360));
        let text = ron::to_string(&Snapshot::take(game.app.world_mut())).unwrap();
        let left = game.ticks_until_arrival(|_| {});

        let mut loaded = Game::new(hamlet(&[]));
        ron::from_str::<Snapshot>(&text).unwrap().restore(loaded.app.world_mut());
        loaded.send(Intent::Resume);
        // A save keeps whole cells, so part of one step may be walked again.
        assert!(loaded.ticks_until_arrival(|_| {}).abs_diff(left) < 24, "saved after {ticks} ticks");
        loaded.until_idle();
        assert_eq!(
            (loaded.place_of("courier").as_str(), loaded.place().as_str()),
            ("forge:3,0", "forge:3,3")
        );
    }
}

#[test]
fn a_new_game_puts_a_programs_traveller_back_and_drops_one_that_a_save_brought() {
    let mut game = Game::new(hamlet(&[]));
    game.send_off(Traveller::new("stranger"), "wood:5,1");
    let save = Snapshot::take(game.app.world_mut());

    let mut game = Game::new(hamlet(&[]));
    let start = game.at("wood:9,2");
    let courier = game.send_off(Traveller::new("courier").starting_at(start), "forge:3,0");
    game.ticks(100);
    save.restore(game.app.world_mut());
    assert_eq!(game.get::<TravellersById>().len(), 2);
    Snapshot::new_game(&game.world()).restore(game.app.world_mut());
    game.ticks(100);
    assert_eq!(game.get::<TravellersById>().values().collect::<Vec<_>>(), [&courier]);
    assert_eq!(game.place_of("courier"), "wood:9,2");
}

#[test]
fn many_orders_are_planned_a_few_at_a_time_with_the_hero_first_and_alike_at_any_frame_rate() {
    let [slow, fast] = [0, 3].map(|frames_between_ticks| {
        let mut game = Game::new(hamlet(&[]));
        let crowd: Vec<_> =
            (0..200).map(|id| game.send_off(Traveller::new(id.to_string()), "forge:3,0")).collect();
        let goal = game.at("forge:3,0").into();
        game.app.world_mut().write_message(TravelOrder::To(goal));
        let mut set_out_by_tick = Vec::new();
        for _ in 0..20 {
            (0..frames_between_ticks).for_each(|_| game.app.world_mut().run_schedule(TakeOrders));
            game.ticks(1);
            assert!(game.get::<Route>().legs().len() > 0);
            let has_legs =
                |&entity: &Entity| game.app.world().get::<Journey>(entity).unwrap().legs().len() > 0;
            set_out_by_tick.push(crowd.iter().map(has_legs).collect::<Vec<_>>());
        }
        set_out_by_tick
    });
    let count = |tick: usize| slow[tick].iter().filter(|&&has_set_out| has_set_out).count();
    assert!((1..40).contains(&count(0)) && count(19) == 200, "{} and then {}", count(0), count(19));
    assert_eq!(slow, fast);
}
