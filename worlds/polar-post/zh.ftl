game-name = 极地邮差
motto = 一个包裹，一只企鹅
hero = 皮皮
