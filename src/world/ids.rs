//! Typed ids, and the tables that they index.

use std::ops::Index;

use rustc_hash::FxHashMap;

/// A position in a [`Table`].
pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;
    fn position(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[cfg_attr(feature = "game", derive(bevy::reflect::Reflect))]
        $visibility struct $name(u32);

        impl $name {
            /// Its position among the world's ids of this kind, from zero.
            $visibility fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            fn position(self) -> usize {
                self.index()
            }
        }
    )*};
}

ids! {
    /// A scene of one [`GameWorld`](super::GameWorld).
    pub SceneId;
    /// A portal of one [`GameWorld`](super::GameWorld).
    pub PortalId;
    /// A warp of one [`GameWorld`](super::GameWorld).
    pub WarpId;
    /// A flag of one [`GameWorld`](super::GameWorld).
    pub FlagId;
    /// A kind of character, monster or object.
    pub ActorId;
    /// A kind of item of one [`GameWorld`](super::GameWorld).
    pub ItemId;
    /// A quest of one [`GameWorld`](super::GameWorld).
    pub QuestId;
    /// A conversation or a reply.
    pub(crate) TopicId;
    /// One of the names in the `signals` of a world's rewards.
    pub SignalId;
    /// One of the hero's skills.
    pub SkillId;
    pub(crate) SoundId;
    pub(crate) ImageId;
    pub(crate) AnimationId;
    pub(crate) TerrainId;
    pub(crate) PropId;
    pub(crate) FigureId;
    pub(crate) IconId;
    pub(crate) PictureId;
    pub(crate) ClueId;
}

/// Items of one kind, which can be looked up by id or by the name that the files give them.
#[derive(Debug)]
pub(crate) struct Table<I, T> {
    entries: Vec<(String, T)>,
    by_name: FxHashMap<String, I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), by_name: FxHashMap::default() }
    }
}

impl<I: Id, T> Table<I, T> {
    /// Adds `item` under `name`, replacing any item that already has that name.
    pub fn insert(&mut self, name: &str, item: T) -> I {
        if let Some(id) = self.find(name) {
            self.entries[id.position()].1 = item;
            return id;
        }
        let id = I::new(self.entries.len());
        self.entries.push((name.to_owned(), item));
        self.by_name.insert(name.to_owned(), id);
        id
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.by_name.get(name).copied()
    }

    pub fn name(&self, id: I) -> &str {
        &self.entries[id.position()].0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    pub fn get_mut(&mut self, id: I) -> &mut T {
        &mut self.entries[id.position()].1
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (I, &T)> {
        self.entries.iter().enumerate().map(|(index, (_, item))| (I::new(index), item))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.entries[id.position()].1
    }
}
