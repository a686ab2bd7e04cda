//! Plays with one device, and nothing else.

use bevy::{
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::Key,
    },
    input_focus::InputFocus,
    prelude::*,
    ui::UiGlobalTransform,
};

use super::test_game::TestGame;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hands {
    Pointer,
    Keys,
    Gamepad,
}

/// The keys and buttons that move the focus right, left, down and up.
const ARROWS: [(KeyCode, GamepadButton); 4] = [
    (KeyCode::ArrowRight, GamepadButton::DPadRight),
    (KeyCode::ArrowLeft, GamepadButton::DPadLeft),
    (KeyCode::ArrowDown, GamepadButton::DPadDown),
    (KeyCode::ArrowUp, GamepadButton::DPadUp),
];

impl TestGame {
    /// The gamepad, which is plugged in the first time.
    fn gamepad(&mut self) -> Entity {
        let app = self.app.world_mut();
        if let Ok(gamepad) = app.query_filtered::<Entity, With<Gamepad>>().single(app) {
            return gamepad;
        }
        let gamepad = app.spawn_empty().id();
        let connection =
            GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
        app.write_message(GamepadConnectionEvent { gamepad, connection });
        self.frames(1);
        gamepad
    }

    /// Presses a button and lets it go, within one frame.
    pub fn tap(&mut self, button: GamepadButton) {
        let gamepad = self.gamepad();
        let events = [1.0, 0.0].map(|value| RawGamepadButtonChangedEvent::new(gamepad, button, value));
        self.app.world_mut().write_message_batch(events.map(RawGamepadEvent::from));
        self.frames(2);
    }

    pub fn tilt(&mut self, axis: GamepadAxis, value: f32) {
        let event = RawGamepadAxisChangedEvent::new(self.gamepad(), axis, value);
        self.app.world_mut().write_message(RawGamepadEvent::from(event));
    }

    pub fn letter(&mut self, letter: &str, state: ButtonState) {
        let code = ron::from_str(&format!("Key{}", letter.to_uppercase())).unwrap();
        self.key(code, Key::Character(letter.into()), state);
    }

    pub fn type_letter(&mut self, letter: &str) {
        self.letter(letter, ButtonState::Pressed);
        self.letter(letter, ButtonState::Released);
    }

    /// The rectangle of whatever has the focus.
    pub fn focused(&self) -> Option<Rect> {
        let node = self.app.world().get_entity(self.get::<InputFocus>().get()?).ok()?;
        Some(Rect::from_center_size(
            node.get::<UiGlobalTransform>()?.translation,
            node.get::<ComputedNode>()?.size(),
        ))
    }
}

impl Hands {
    pub const ALL: [Self; 3] = [Self::Pointer, Self::Keys, Self::Gamepad];

    pub fn hit(self, game: &mut TestGame, (key, button): (KeyCode, GamepadButton)) {
        if self == Self::Gamepad { game.tap(button) } else { game.press(key, Key::Dead(None)) }
    }

    pub fn read_on(self, game: &mut TestGame) {
        match self {
            Self::Pointer if game.shows("Click or Space") => game.click_on("Click or Space"),
            Self::Pointer => {}
            _ => self.hit(game, (KeyCode::Space, GamepadButton::South)),
        }
    }

    /// Presses the button whose text is, or else begins with, `words`.
    #[track_caller]
    pub fn press(self, game: &mut TestGame, words: &str) {
        let texts = game.texts().into_iter().map(|(text, _)| text);
        let label = texts.filter(|text| text.starts_with(words)).min_by_key(String::len);
        let Some(label) = label else { panic!("no `{words}` among {:?}", game.texts()) };
        if self == Self::Pointer {
            return game.click_on(&label);
        }
        self.press_at(game, |game| {
            let places = game.texts().into_iter().filter(|(text, _)| *text == label);
            places.map(|(_, place)| place.center()).collect()
        });
    }

    /// Clicks the first of some places, or moves the focus to any of them and presses there.
    pub fn press_at(self, game: &mut TestGame, places: impl Fn(&mut TestGame) -> Vec<Vec2>) {
        if self == Self::Pointer {
            let place = places(game)[0];
            return game.click(place);
        }
        // He heads for it, and now and then tries another way.
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (focused, places) = (game.focused(), places(game));
            let Some(&place) = places.last() else { return };
            if focused.is_some_and(|focused| places.iter().any(|&place| focused.contains(place))) {
                self.hit(game, (KeyCode::Enter, GamepadButton::South));
                return game.frames(1);
            }
            let way = focused.map_or(Vec2::Y, |focused| place - place.clamp(focused.min, focused.max));
            let best = Vec4::new(way.x, -way.x, way.y, -way.y).max_position();
            self.hit(game, ARROWS[if rng.u8(..4) == 0 { rng.usize(..4) } else { best }]);
        }
        panic!("{self:?} cannot reach {:?} from {:?} among {:?}", places(game), game.focused(), game.texts());
    }
}
