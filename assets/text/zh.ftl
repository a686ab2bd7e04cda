## Menus

game-name = 远行
motto = 轻轻一点，千里可至
continue = 继续游戏
continue-previous = 读取上一份存档
new-game = 新游戏
new-game-question = 要重新开始吗？当前进度会保留在“存档列表”中。
new-game-yes = 重新开始
checkpoints = 存档列表
checkpoints-note = 读取存档后，当前进度也会保留在这里。
checkpoint =
    { $level ->
        [0] 完成“{ $quest }”之后
       *[other] 完成“{ $quest }”之后，{ $level } 级
    }
put-aside =
    { $level ->
        [0] 搁置的进度：{ $place }
       *[other] 搁置的进度：{ $place }，{ $level } 级
    }
save-latest =
    { $level ->
        [0] 自动存档：{ $place }
       *[other] 自动存档：{ $place }，{ $level } 级
    }
save-manual =
    { $level ->
        [0] 存档：{ $place }
       *[other] 存档：{ $place }，{ $level } 级
    }
save-quick =
    { $level ->
        [0] 快速存档：{ $place }
       *[other] 快速存档：{ $place }，{ $level } 级
    }
save-game = 保存游戏
save-time = 已玩 { $time }
save-delete = 删除
save-delete-question = 要永久删除这份存档吗？
save-delete-yes = 删除存档
save-keep = 保留
history = 对话记录
history-earlier = 更早
history-later = 更晚
character = 角色
character-level = 等级
character-xp = 经验
character-health = 气血
character-damage = 攻击
character-armour = 防御
character-gear = 装备
character-gains = 升级所选
character-skills = 武功
skill-numbers =
    { $stuns ->
        [0] 伤害 { $damage }，范围 { $radius }，每 { $cooldown } 秒一次
       *[other] 伤害 { $damage }，范围 { $radius }，每 { $cooldown } 秒一次，眩晕 { $stuns } 秒
    }
journal = 见闻录
journal-empty = 还没有人对你说过什么。
clues = 线索
clues-empty = 还没有找到线索。
settings = 设置
help = 操作说明
credits = 制作名单
quit = 退出
back = 返回
pause = 暂停
back-to-game = 回到游戏
to-title = 返回标题
the-end = 全剧终
keep-wandering = 继续游历
language = 语言
full-screen = 全屏
interface-scale = 界面大小
walking-speed = 行走速度
far-journeys = 远行方式
journeys-walk = 步行
journeys-warp = 法术
difficulty = 战斗难度
difficulty-story = 剧情
difficulty-normal = 普通
difficulty-hard = 困难
graphics = 画质
graphics-low = 流畅
graphics-full = 精细
motion = 动态效果
motion-reduced = 减少
motion-full = 完整
music = 音乐
effects = 音效
on = 开
off = 关
no-font = 未找到 { $language } 的字体，游戏将继续使用英文。请安装 Noto 等字体。
controls =
    { $gamepad ->
        [1]
            左摇杆 | 行走
            十字键 | 选择链接、回答、行囊和按钮
            右摇杆 | 缩放，或滚动页面
       *[other]
            点击任务链接 | 自动寻路，到达后交谈、战斗或采集
            点击地面 | 走到该处；按住不放可持续引路
            点击人物、传送点或物品 | 交谈、战斗、采集、进入、食用或装备
            方向键、回车 | 选择链接和按钮、确认
            1 至 9 | 选择回答
    }
    { $fights ->
        [0] { "" }
       *[other] 战斗中的红格 | 及时躲开
    }
key-space = 空格
control-key = 键盘
control-button = 手柄
control-go-on = 下一句，或追踪任务
control-back = 停下，或返回
control-use = 与身边的目标互动
control-next = 换一个目标
control-walk-up = 向上走
control-walk-left = 向左走
control-walk-down = 向下走
control-walk-right = 向右走
control-skill = 武功 { $number }
control-eat = 进食
control-pause = 菜单
control-fold = 收起任务栏
control-scroll-up = 放大，或向上滚动
control-scroll-down = 缩小，或向下滚动
control-quick-save = 快速存档
control-quick-load = 读取最近的存档
control-reset = 恢复默认按键
rebind-hint = 选中一个按键即可更改。
rebind-key = 请按下用于“{ $name }”的键。按 Esc 取消。
rebind-button = 请按下用于“{ $name }”的手柄按钮。按十字键或 Esc 取消。
rebind-taken = { $key } 已用于“{ $name }”。再按一次可互换，或另选一个。
rebind-reserved = { $key } 另有用处，请另选一个。

## Saves

save-damaged = 最近的存档已损坏，已另存为 { $file }。
save-newer = 存档来自更新版本的游戏，将保持原样；现在的进度会保存在“存档列表”中。
save-unreadable = 无法读取存档：{ $reason }
save-in-use = 另一个窗口正在游玩这个世界，本窗口的进度会保存在“存档列表”中。
save-disk-full = 磁盘已满，未能保存。游戏可以继续。
save-failed = 未能保存：{ $reason }
unsaved = 尚未保存
unsaved-question = 现在离开，可能会丢失上次存档之后的进度。
unsaved-retry = 再试一次
unsaved-leave = 仍然离开

## In play

hero = 你
level = { $level } 级
hero-numbers =
    { $armour ->
        [0] 攻击 { $damage }
       *[other] 攻击 { $damage }，防御 { $armour }
    }
item-restores = 恢复 { $amount } 气血
item-damage = 攻击 +{ $amount }
item-health = 气血 +{ $amount }
item-armour = 防御 +{ $amount }
item-compared = { $power }（{ $change }）
item-eat =
    { $gamepad ->
        [1] 按 { $key } 食用
       *[other] 点击或按回车食用
    }
item-wear =
    { $gamepad ->
        [1] 按 { $key } 装备
       *[other] 点击或按回车装备
    }
item-worn = 已装备
choose =
    { $gamepad ->
        [1] 用十字键选择回答，再按 { $key }
       *[other] 点击回答，或按数字键
    }
purse = { $name }：现有 { $count }
toll = 过路费：{ $name }×{ $count }
reply-buy = 买：{ $name }
reply-sell = 卖：{ $name }
reply-accept = 包在我身上。
reply-decline = 改天再说。
reply-leave = 先这样吧。
reply-trade = 看看你的货。
reply-quest = 任务：{ $name }
reply-other = 还有件事……
reply-hand-over = 交出去。
reply-pay = 付钱，上路。
reply-set-out = 还是要去。
reply-safer = 付钱走安全的路。
reply-stay = 先不去了。
journey-price = 这条路要付{ $name }×{ $count }，你现有 { $have }。
journey-safer-price = 另有一条安全的路，要付{ $name }×{ $count }，你现有 { $have }。
journey-money-needed = 付了之后，“{ $quest }”要用的就不够了。
journey-no-way-back = 这一去恐怕回不来，而“{ $quest }”还没有完成。
journey-danger = 这条路要经过{ $scene }的{ $name }，你不是对手。
journey-defeat = 这条路要经过{ $scene }的{ $name }，你刚刚败在那里。
hand-over-question = “{ $quest }”也用得着{ $name }。
button-map = 地图 ({ $key })
button-journal = 见闻录 ({ $key })
button-character = 角色 ({ $key })
button-menu = 菜单 ({ $key })
button-close = 关闭 ({ $key })
button-stop = 停下 ({ $key })
button-resume = 继续 ({ $key })
button-skip = 跳过 ({ $key })
read-on =
    { $gamepad ->
        [1] 按 { $key } 继续
       *[other] 点击或按 { $key } 继续
    }
side-quest = 支线：{ $name }
task-talk = 与{ $target }交谈
task-use = 使用{ $target }
task-defeat = 击败{ $target } { $have }/{ $need }
task-defeat-one = 击败{ $target }
task-gather = 收集{ $target } { $have }/{ $need }
task-reach = 前往{ $target }
task-search = 在{ $target }寻找
task-escort = 护送{ $who }前往{ $target }
task-listen = { $link }把话听完{ $link }
hint = 提示
hint-more = 再说明白些
hint-searching = 想一想……
hint-where = { $scene }有件事要办。
hint-say = 回答：{ $reply }
hint-eat = 吃掉{ $target }
hint-wait = 等一会儿。
task-deliver =
    { $count ->
        [1] 把{ $item }交给{ $target }
       *[other] 把{ $item }×{ $count }交给{ $target }
    }
banner-travelling = 自动寻路：{ $name }
banner-preview = 路线：{ $name }
banner-stopped = 寻路已暂停：{ $name }
banner-fighting = 战斗中：{ $name }
banner-rings = 绿圈标出了该点哪儿。
boss-phase = { $name }（第 { $phase }/{ $phases } 阶段）
low-health = 伤得不轻！快躲开。
low-health-eat = 伤得不轻！按 { $key } 吃点东西。
xp-gained = 经验 +{ $amount }
guard-broken = 破绽大开！
level-choice = 升级了！选一样：
tracker-fold = 收起 ({ $key })
tracker-unfold = 展开全部 { $count } 项 ({ $key })
notice-skill = 学会了{ $name }！战斗中按 { $key } 使用。
notice-skill-button = 学会了{ $name }。战斗中按下它的按钮即可施展。
notice-no-food = 没有可吃的东西。
notice-no-enemy = 附近没有敌人。
notice-still-chewing = 上一口还没咽下去。
notice-clue = 见闻录里添了线索 ({ $key })：{ $name }
banner-via = 途经：{ $scenes }
notice-level = 升到了 { $level } 级！气血 +{ $health }，攻击 +{ $damage }
notice-quest-done = 任务完成：{ $name }
notice-quest-new = 新任务：{ $name }
notice-quest-failed = 任务已关闭：{ $name }
notice-saved = 游戏已保存。
notice-not-being-saved = 本局游戏不会保存。
notice-nothing-to-load = 还没有手动存档。
notice-nowhere = 没人知道该去哪里找。
notice-still-needed = { $name }还有用处，先留着吧。
notice-still-talking = 先把话说完吧。
notice-unhurt = 你没有受伤。
notice-eat-anyway = 你没有受伤。再选一次就照样吃掉。
notice-defeated = 你倒下了，将在安全的地方醒来。
notice-rescued = 世界已有变动，原处无路可走。你在安全的地方醒来。
no-route-locked = 从{ $from }到{ $to }的路还走不通。
no-route-door = { $scene }有一道门关着。
no-route-obstacle = { $scene }有东西挡着路。
no-route-warp = 现在还不能使用{ $name }。
no-route-price = 去那里要付{ $name }×{ $count }，你现有 { $have }。
no-route-too-many-tolls = 沿途关卡太多，算不清路费。先去近一些的地方吧。
no-route-wall = 那里无处落脚。
no-route-sealed = 从这里没有路通往那里。

## The world map

world-map = 世界地图
world-map-legend = 选择地点或人名即可前往。粗线是此行的路，虚线尚未开放。
preview-time = 用时：{ $time }
search = 输入名字搜索
search-empty = 没有找到这个名字。

## For designers

reload-failed = 世界文件有 { $count } 处错误，游戏仍使用上一个正确的版本。
debug =
    每帧 { $mean } 毫秒，最慢 { $worst }
    共 { $pieces } 片，其中 { $strips } 片经切分
    遮挡修正 (F4)：{ $fixup }
    可用传送：{ $warps }
    { $cursor }
debug-cell =
    { $place }，高度 { $level }
    代价 { $cost }，门 { $door }
