const button = document.getElementById("save");
const statusLine = document.getElementById("status");
const boxes = [...document.querySelectorAll("input[name]")];
const answers = boxes.filter((box) => box.name !== "student");
const place = (box) => `exgen ${button.dataset.code} ${box.name}`;
let kept = true;

// A private window or a file preview may refuse storage. The page still saves, and says so.
function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    kept = false;
  }
  const done = answers.filter((box) => box.value.trim()).length;
  const { text, unkept } = statusLine.dataset;
  statusLine.textContent = `${done} / ${answers.length} ${text} ${kept ? "" : unkept}`;
}

for (const box of boxes) {
  withStorage((storage) => (box.value = storage.getItem(place(box)) ?? box.value));
  box.addEventListener("input", () => withStorage((storage) => storage.setItem(place(box), box.value)));
}

button.addEventListener("click", () => {
  const lines = button.dataset.blank.split("\n").map((line) => {
    const box = boxes.find((box) => line.startsWith(`${box.name}:`));
    return box ? `${box.name}: ${box.value.trim()}` : line;
  });
  const link = document.createElement("a");
  // The byte order mark tells every editor, and the grader, that this is UTF-8.
  link.href = URL.createObjectURL(new Blob(["\ufeff", lines.join("\n")], { type: "text/plain" }));
  link.download = `${button.dataset.code}.txt`;
  link.click();
});
