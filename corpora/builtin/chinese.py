"""A small synthetic Chinese corpus, written without spaces, about five everyday subjects."""

import random

SUBJECTS = {  # nouns: sentences that any of them fits
    "猫 狗 兔子 熊猫 老虎 猴子": ("{}在草地上睡觉", "这只{}的尾巴很可爱", "饲养员每天照顾{}", "森林里的{}正在寻找食物"),
    "苹果 香蕉 西瓜 葡萄 橘子 草莓": ("新鲜的{}又香又甜", "妈妈在市场买了三斤{}", "果园里的{}已经成熟", "我喜欢吃{}"),
    "北京 上海 广州 成都 西安 杭州": (
        "我们坐火车去{}旅游",
        "{}是一座热闹的城市",
        "飞机明天到达{}",
        "{}的街道上游客很多",
    ),
    "老师 医生 工程师 律师 记者 司机": (
        "姐姐毕业以后想当{}",
        "那位{}工作非常认真",
        "单位需要有经验的{}",
        "{}今天加班到深夜",
    ),
    "足球 篮球 排球 网球 乒乓球 羽毛球": (
        "同学们在操场练习{}",
        "昨天的{}比赛十分精彩",
        "他获得了{}冠军",
        "教练带领队员训练{}",
    ),
}


def text(paragraphs: int = 400) -> str:
    rng = random.Random(0)
    lines = []
    for _ in range(paragraphs):
        nouns, frames = rng.choice(list(SUBJECTS.items()))
        lines.append("".join(rng.choice(frames).format(rng.choice(nouns.split())) + "。" for _ in range(4)))
    return "\n".join(lines)
