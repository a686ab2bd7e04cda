//! Saving and loading at the player's request, and the pictures of saves.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use image::{RgbImage, imageops};

use super::{
    Action, Menu, Screen, UiSet,
    action::SaveRequest,
    pen::{Pen, blank},
    screens::{self, is_playing},
    switching::switch,
};
use crate::{
    iso::project,
    play::{Notice, Stage},
    save::{SaveFailed, SaveFile, SaveKind, Session, Switch, save_copy},
    view::to_asset,
    world::Overview,
};

const PICTURE_SIZE: UVec2 = UVec2::new(256, 144);

pub(super) fn plugin(app: &mut App) {
    // This runs in `Update`, so that the picture is taken before the pause menu appears.
    app.init_resource::<LatestPicture>()
        .init_resource::<ReadPictures>()
        .add_systems(Update, is_playing.pipe(carry_out).in_set(UiSet::Show))
        .add_systems(OnExit(Menu::EarlierSaves), |mut pictures: ResMut<ReadPictures>| pictures.0.clear());
}

/// The middle of the window when the game was last paused or saved.
#[derive(Resource, Default)]
struct LatestPicture {
    picture: Option<RgbImage>,
    /// Where the picture goes, for a save that was written before it came.
    owed_to: Option<PathBuf>,
}

impl LatestPicture {
    fn hand_over(&mut self) {
        if let Some((picture, path)) = self.picture.as_ref().and_then(|it| Some((it, self.owed_to.take()?))) {
            // Without its picture, a save shows a map of its place.
            _ = picture.save(path);
        }
    }
}

fn carry_out(
    In(is_playing): In<bool>,
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    gpu: Option<Res<RenderDevice>>,
    mut latest: ResMut<LatestPicture>,
) {
    for action in actions.read() {
        if is_playing && matches!(action, Action::Pause | Action::Save(SaveRequest::Quick)) {
            latest.picture = None;
            if gpu.is_some() {
                commands.spawn(Screenshot::primary_window()).observe(keep_picture);
            }
        }
        match *action {
            Action::Pause if is_playing => {
                commands.queue(|app: &mut World| screens::go_to(app, Screen::Paused));
            }
            Action::Save(SaveRequest::New) => commands.queue(|app: &mut World| save(app, SaveKind::Manual)),
            Action::Save(SaveRequest::Quick) => commands.queue(|app: &mut World| save(app, SaveKind::Quick)),
            Action::Save(SaveRequest::QuickLoad) => commands.queue(quick_load),
            Action::Save(SaveRequest::Delete(index)) => {
                commands.queue(move |app: &mut World| delete(app, index));
            }
            _ => {}
        }
    }
}

fn keep_picture(captured: On<ScreenshotCaptured>, mut latest: ResMut<LatestPicture>) {
    latest.picture = captured.image.clone().try_into_dynamic().ok().map(|window| {
        let (width, height) = (window.width(), window.height());
        let middle = window.crop_imm(width * 5 / 16, height / 4, width * 3 / 8, height * 3 / 8);
        middle.resize_to_fill(PICTURE_SIZE.x, PICTURE_SIZE.y, imageops::FilterType::Triangle).into_rgb8()
    });
    latest.hand_over();
}

/// Goes back to the game, where a message says what came of it.
fn save(app: &mut World, kind: SaveKind) {
    match save_copy(app, kind) {
        Some(Ok(file)) => {
            let mut latest = app.resource_mut::<LatestPicture>();
            latest.owed_to = Some(file.picture_path());
            latest.hand_over();
            app.write_message(Notice::Saved);
        }
        Some(Err(error)) => _ = app.write_message(SaveFailed(error)),
        None => _ = app.write_message(Notice::NotBeingSaved),
    }
    screens::go_to(app, Screen::Playing);
}

fn quick_load(app: &mut World) {
    let mut session = app.resource_mut::<Session>();
    session.list_earlier_saves();
    match session.newest_copy() {
        Some(index) => switch(app, Switch::EarlierSave(index)),
        None => _ = app.write_message(Notice::NothingToLoad),
    }
}

fn delete(app: &mut World, index: usize) {
    let failure = app.resource_mut::<Session>().delete(index).err();
    app.write_message_batch(failure.map(SaveFailed));
    app.resource_mut::<NextState<Menu>>().set(Menu::EarlierSaves);
}

#[derive(Resource, Default)]
struct ReadPictures(BTreeMap<PathBuf, Handle<Image>>);

#[derive(SystemParam)]
pub(super) struct SavePictures<'w, 's> {
    commands: Commands<'w, 's>,
    stage: Res<'w, Stage>,
    read: ResMut<'w, ReadPictures>,
    images: Res<'w, Assets<Image>>,
}

impl SavePictures<'_, '_> {
    /// The picture that was taken with a save, or else a map of the ground around the hero.
    pub fn of(&mut self, file: &SaveFile) -> Handle<Image> {
        let handle = self.read.0.entry(file.picture_path()).or_insert_with_key(|path| {
            let picture = image::open(path)
                .map_or_else(|_| map_around(&self.stage, file), image::DynamicImage::into_rgba8);
            let (handle, picture) = (self.images.reserve_handle(), to_asset(picture));
            let id = handle.id();
            self.commands
                .queue(move |app: &mut World| _ = app.resource_mut::<Assets<Image>>().insert(id, picture));
            handle
        });
        handle.clone()
    }
}

fn map_around(stage: &Stage, file: &SaveFile) -> image::RgbaImage {
    let mut picture = blank(PICTURE_SIZE, Color::BLACK);
    if let Some(place) = file.game.saved_place(stage) {
        let centre = project(stage.ground(place).centre().extend(0.0));
        let overview = Overview { centre, shrink: 6.0, size: PICTURE_SIZE };
        imageops::overlay(&mut picture, &overview.draw(&stage[place.scene], &stage.art), 0, 0);
        if let Some(mut pen) = Pen::new(&mut picture, 1.0) {
            pen.dot(PICTURE_SIZE.as_vec2() / 2.0, 5.0, Color::WHITE);
        }
    }
    picture
}
