// The browser's side of streamlit_words.py. It changes only the text of nodes, which React does not mind.

// "{size} per file" as a pattern, with a named group for each placeholder.
function pattern(english) {
    const literal = english.replace(/[.+?()]/g, "\\$&");
    return new RegExp(`^${literal.replace(/\{(\w+)\}/g, "(?<$1>\\S+)")}$`);
}

function translate(state) {
    for (const [place, pairs] of state.places) {
        for (const element of document.querySelectorAll(place)) {
            const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
            for (let node = nodes.nextNode(); node; node = nodes.nextNode()) {
                const pair = pairs.find(([english]) => english.test(node.data));
                if (!pair || state.swapped.get(node)?.to === node.data) continue;
                const swap = { from: node.data, to: node.data.replace(...pair) };
                state.swapped.set(node, swap);
                node.data = swap.to;
            }
        }
    }
    for (const node of state.swapped.keys()) if (!node.isConnected) state.swapped.delete(node);
}

export default function ({ data }) {
    const state = (window.wordlabWords ??= { swapped: new Map(), watcher: new MutationObserver(() => translate(state)) });
    if (state.language === data.language) return;
    document.documentElement.lang = state.language = data.language;

    state.watcher.disconnect();
    for (const [node, swap] of state.swapped) if (node.data === swap.to) node.data = swap.from;
    state.swapped.clear();
    state.places = Object.entries(data.words).map(([place, pairs]) => [
        place,
        pairs.map(([english, other]) => [pattern(english), other.replace(/\{(\w+)\}/g, "$$<$1>")]),
    ]);
    if (state.places.length) state.watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    translate(state);
}
