## Menus

game-name = Farwalk
motto = One click, any distance
continue = Continue
continue-previous = Load the previous save
new-game = New game
new-game-question = Begin again? Your present game will be kept under Saved games.
new-game-yes = Begin again
checkpoints = Saved games
checkpoints-note = If you load one, your present game will be kept here too.
checkpoint =
    { $level ->
        [0] After "{ $quest }"
       *[other] After "{ $quest }", level { $level }
    }
put-aside =
    { $level ->
        [0] Put aside: { $place }
       *[other] Put aside: { $place }, level { $level }
    }
save-latest =
    { $level ->
        [0] Automatic save: { $place }
       *[other] Automatic save: { $place }, level { $level }
    }
save-manual =
    { $level ->
        [0] Saved: { $place }
       *[other] Saved: { $place }, level { $level }
    }
save-quick =
    { $level ->
        [0] Quick save: { $place }
       *[other] Quick save: { $place }, level { $level }
    }
save-game = Save the game
save-time = Played { $time }
save-delete = Delete
save-delete-question = Delete this save for good?
save-delete-yes = Delete it
save-keep = Keep it
history = History
history-earlier = Earlier
history-later = Later
character = Character
character-level = Level
character-xp = Experience
character-health = Health
character-damage = Damage
character-armour = Armour
character-gear = Gear
character-gains = Chosen at new levels
character-skills = Skills
skill-numbers =
    { $stuns ->
        [0] Damage { $damage }, range { $radius }, every { $cooldown } s
       *[other] Damage { $damage }, range { $radius }, every { $cooldown } s, stuns for { $stuns } s
    }
journal = Journal
journal-empty = Nobody has told you anything yet.
clues = Clues
clues-empty = You have found no clue yet.
settings = Settings
help = Controls
credits = Credits
quit = Quit
back = Back
pause = Paused
back-to-game = Return to the game
to-title = Title screen
the-end = The End
keep-wandering = Keep wandering
language = Language
full-screen = Full screen
interface-scale = Interface size
walking-speed = Walking speed
far-journeys = Far journeys
journeys-walk = On foot
journeys-warp = By magic
difficulty = Fights
difficulty-story = Story
difficulty-normal = Normal
difficulty-hard = Hard
graphics = Graphics
graphics-low = Low
graphics-full = Full
motion = Motion
motion-reduced = Reduced
motion-full = Full
music = Music
effects = Sound effects
on = On
off = Off
no-font = No font was found for { $language }, so the game stays in English. Install one, such as a Noto font.
controls =
    { $gamepad ->
        [1]
            Left stick | Walk
            D-pad | Move among links, replies, the bag and buttons
            Right stick | Zoom, or scroll a page
       *[other]
            Click a quest's link | Travel there, then talk, fight or gather
            Click the ground | Walk there; hold the button to steer
            Click someone, a portal or an item | Talk, fight, gather, go through, eat or wear
            Arrows, Enter | Move among links and buttons, press one
            1 to 9 | Choose a reply
    }
    { $fights ->
        [0] { "" }
       *[other] Red cells in a fight | Step out of them
    }
key-space = Space
control-key = Key
control-button = Gamepad
control-go-on = Read on, or follow a quest
control-back = Stop, or go back
control-use = Talk, use or fight nearby
control-next = Pick another nearby
control-walk-up = Walk up
control-walk-left = Walk left
control-walk-down = Walk down
control-walk-right = Walk right
control-skill = Skill { $number }
control-eat = Eat
control-pause = Menu
control-fold = Fold the quests
control-scroll-up = Zoom in, or scroll up
control-scroll-down = Zoom out, or scroll down
control-quick-save = Quick save
control-quick-load = Load your last save
control-reset = Restore the usual ones
rebind-hint = Choose a key or a button to change it.
rebind-key = Press a key for "{ $name }". Esc cancels.
rebind-button = Press a gamepad button for "{ $name }". The D-pad or Esc cancels.
rebind-taken = { $key } is used for "{ $name }". Press it again to swap the two, or press another.
rebind-reserved = { $key } is needed for something else. Press another.

## Saves

save-damaged = Your last save was damaged. It has been kept as { $file }.
save-newer = Your save is from a newer version of the game, and is left untouched. What you play now is kept under Saved games.
save-unreadable = Your save cannot be read: { $reason }
save-in-use = Another copy of the game is playing this world, so what you play here is kept under Saved games.
save-disk-full = The disk is full, so nothing was saved. You can play on.
save-failed = Nothing was saved: { $reason }
unsaved = Not saved
unsaved-question = If you leave now, you may lose what you have played since the last save.
unsaved-retry = Try again
unsaved-leave = Leave anyway

## In play

hero = You
level = Level { $level }
hero-numbers =
    { $armour ->
        [0] Damage { $damage }
       *[other] Damage { $damage }, armour { $armour }
    }
item-restores = Heals { $amount }
item-damage = Damage +{ $amount }
item-health = Health +{ $amount }
item-armour = Armour +{ $amount }
item-compared = { $power } ({ $change })
item-eat =
    { $gamepad ->
        [1] Press { $key } to eat
       *[other] Click or Enter to eat
    }
item-wear =
    { $gamepad ->
        [1] Press { $key } to wear
       *[other] Click or Enter to wear
    }
item-worn = You are wearing this
choose =
    { $gamepad ->
        [1] Pick a reply with the D-pad, then { $key }
       *[other] Click a reply, or press its number
    }
purse = { $name }: you have { $count }
toll = Toll: { $name } x{ $count }
reply-buy = Buy: { $name }
reply-sell = Sell: { $name }
reply-accept = I will do it.
reply-decline = Not now.
reply-leave = Never mind.
reply-trade = Show me your wares.
reply-quest = Quest: { $name }
reply-other = About something else...
reply-hand-over = Hand it over.
reply-pay = Pay, and go.
reply-set-out = Go all the same.
reply-safer = Pay for the safe way.
reply-stay = Stay here.
journey-price = This way costs { $name } x{ $count }. You have { $have }.
journey-safer-price = A safe way costs { $name } x{ $count }. You have { $have }.
journey-money-needed = You would have too little left for "{ $quest }".
journey-no-way-back = You know of no way back from there, and "{ $quest }" is not finished.
journey-danger = In { $scene }, this way passes { $name }, who would beat you.
journey-defeat = You have just lost to { $name } in { $scene }, and this way leads back there.
hand-over-question = You also need { $name } for "{ $quest }".
button-map = Map ({ $key })
button-journal = Journal ({ $key })
button-character = Hero ({ $key })
button-menu = Menu ({ $key })
button-close = Close ({ $key })
button-stop = Stop ({ $key })
button-resume = Resume ({ $key })
button-skip = Skip ({ $key })
read-on =
    { $gamepad ->
        [1] Press { $key }
       *[other] Click or { $key }
    }
side-quest = Side: { $name }
task-talk = Talk to { $target }
task-use = Use { $target }
task-defeat = Defeat { $target } { $have }/{ $need }
task-defeat-one = Defeat { $target }
task-gather = Gather { $target } { $have }/{ $need }
task-reach = Go to { $target }
task-search = Search { $target }
task-escort = Lead { $who } to { $target }
task-listen = { $link }Finish the conversation{ $link }
hint = Hint
hint-more = A plainer hint
hint-searching = Thinking...
hint-where = There is something to do in { $scene }.
hint-say = Say: { $reply }
hint-eat = Eat { $target }
hint-wait = Wait a while.
task-deliver =
    { $count ->
        [1] Take { $item } to { $target }
       *[other] Take { $item } x{ $count } to { $target }
    }
banner-travelling = Heading for { $name }
banner-preview = The way to { $name }
banner-stopped = Stopped on the way to { $name }
banner-fighting = Fighting { $name }
banner-rings = Green rings show where to click.
boss-phase = { $name }, phase { $phase } of { $phases }
low-health = You are badly hurt! Get away.
low-health-eat = You are badly hurt! Press { $key } to eat.
xp-gained = +{ $amount } xp
guard-broken = Wide open!
level-choice = New level! Choose one:
tracker-fold = Fold ({ $key })
tracker-unfold = Unfold all { $count } ({ $key })
notice-skill = New skill: { $name }. Press { $key } in a fight.
notice-skill-button = New skill: { $name }. Use its button in a fight.
notice-no-food = You have nothing to eat.
notice-no-enemy = No enemy is near enough.
notice-still-chewing = You are still chewing.
notice-clue = New clue in the journal ({ $key }): { $name }
banner-via = Ahead: { $scenes }
notice-level = Level { $level }! Health +{ $health }, damage +{ $damage }
notice-quest-done = Quest complete: { $name }
notice-quest-new = New quest: { $name }
notice-quest-failed = Quest closed: { $name }
notice-saved = The game is saved.
notice-not-being-saved = This game is not being saved.
notice-nothing-to-load = You have not saved yet.
notice-nowhere = Nobody knows where to find that.
notice-still-needed = You had better keep the { $name }.
notice-still-talking = Finish the conversation first.
notice-unhurt = You are not hurt.
notice-eat-anyway = You are not hurt. Choose it again to eat it anyway.
notice-defeated = You are defeated, and will wake somewhere safe.
notice-rescued = The world has changed, and no road led on from where you were. You wake somewhere safe.
no-route-locked = The way from { $from } to { $to } is shut.
no-route-door = A door in { $scene } is shut.
no-route-obstacle = Something blocks the way in { $scene }.
no-route-warp = You cannot use { $name } now.
no-route-price = The way there costs { $name } x{ $count }, and you have { $have }.
no-route-too-many-tolls = That way has too many tolls to work out. Try somewhere nearer.
no-route-wall = There is nowhere to stand there.
no-route-sealed = No road leads there from here.

## The world map

world-map = World map
world-map-legend = Choose a place or a name to travel. The bold line is your journey; dashed roads are shut.
preview-time = Time: { $time }
search = Type to search
search-empty = Nothing has that name.

## For designers

reload-failed =
    { $count ->
        [one] The world has an error.
       *[other] The world has { $count } errors.
    } The last good one plays on.
debug =
    Frame { $mean } ms, worst { $worst }
    { $pieces } pieces, { $strips } of them cut
    Fix-up (F4): { $fixup }
    Open warps: { $warps }
    { $cursor }
debug-cell =
    { $place }, level { $level }
    Cost { $cost }, door { $door }
