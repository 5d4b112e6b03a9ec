"""The Shifts example in Chinese: a synthetic newspaper, 1960 to 2019, in which six words take on their modern sense."""

import random

from corpora.builtin.gazette import Subject

SUBJECTS = {
    "food": Subject(
        "豆腐 面条 饺子 馒头 米饭 白菜 萝卜 包子 鸡蛋 排骨",
        "新鲜 美味 清淡 可口", "出锅 变凉 煮熟 上桌", "厨房 食堂 饭馆",
    ),
    "illness": Subject(
        "细菌 感冒 肺炎 流感 疟疾 麻疹 肝炎 霍乱 伤寒 痢疾",
        "危险 顽固 急性 常见", "传染 蔓延 复发 爆发", "医院 病房 诊所",
    ),
    "house": Subject(
        "屋顶 墙壁 地板 楼梯 阳台 走廊 门槛 书架 衣柜 栏杆",
        "陈旧 结实 干净 宽敞", "翻新 掉漆 受潮 开裂", "胡同 院子 宿舍",
    ),
    "river": Subject(
        "水位 泥沙 洪水 支流 河床 潮汐 水量 漩涡 冰层 浪花",
        "平稳 异常 惊人 罕见", "上涨 回落 变化 消退", "上游 峡谷 河口",
    ),
    "computer": Subject(
        "键盘 软件 硬盘 程序 屏幕 网页 芯片 鼠标 内存 图标",
        "智能 高速 新版 无线", "升级 重启 联网 崩溃", "机房 网吧 后台",
    ),
    "weather": Subject(
        "暴雨 大雾 台风 寒潮 冰雹 雷电 大雪 霜冻 沙尘 细雨",
        "猛烈 潮湿 寒冷 短暂", "来袭 减弱 停止 加强", "沿海 山区 北方",
    ),
    "school": Subject(
        "学生 老师 校长 教授 班长 同学 家长 新生 助教 博士",
        "勤奋 认真 优秀 耐心", "发言 开会 讨论 集合", "教室 操场 礼堂",
    ),
    "fame": Subject(
        "明星 歌手 演员 观众 偶像 导演 乐队 主播 歌迷 评委",
        "热情 时尚 年轻 当红", "亮相 走红 欢呼 登场", "舞台 剧场 晚会",
    ),
}  # fmt: skip
SHIFTS = {  # word: its old subject, its new one, and about when it moves
    "病毒": ("illness", "computer", 1990),
    "窗口": ("house", "computer", 1992),
    "桌面": ("house", "computer", 1995),
    "苹果": ("food", "computer", 1998),
    "粉丝": ("food", "fame", 2000),
    "流量": ("river", "fame", 2002),
}
YEARS, STORIES_A_YEAR = range(1960, 2020), 90


def text() -> str:
    """A table of years and stories, parted by tabs."""
    rng = random.Random(0)
    rows = ["年份\t正文"]
    for year in YEARS:
        for name in rng.choices(list(SUBJECTS), k=STORIES_A_YEAR):
            rows.append(f"{year}\t{''.join(sentence(name, year, rng) for _ in range(3))}")
    return "\n".join(rows)


def sentence(name: str, year: int, rng: random.Random) -> str:
    noun, quality, doing, place = (rng.choice(words.split()) for words in SUBJECTS[name])
    for word, (old, new, turn) in SHIFTS.items():
        if name == (old if year + rng.randint(-8, 8) < turn else new) and rng.random() < 0.05:
            noun = word
    return f"{rng.choice(['今天', '昨天', '最近'])}，{quality}的{noun}在{place}{doing}了。"
