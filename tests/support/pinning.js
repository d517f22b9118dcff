// Runs before each page's scripts. It offsets Date and seeds Math.random and crypto.getRandomValues.
function pinBrowser({ clockOffsetMs, seed }) {
  const SystemDate = Date;
  const readClock = () => SystemDate.now() + clockOffsetMs;
  globalThis.Date = new Proxy(SystemDate, {
    construct: (target, values, subclass) =>
      Reflect.construct(target, values.length ? values : [readClock()], subclass),
    get: (target, key) => (key === "now" ? readClock : target[key]),
  });

  const createGenerator = (initialState) => {
    let state = initialState;
    return () => {
      state = (state + 0x9e3779b9) | 0;
      const first = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
      const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
      return (second ^ (second >>> 16)) >>> 0;
    };
  };

  // The count is in localStorage so that a reload or a second tab never repeats a salt.
  let drawCount = 0;
  const incrementDrawCount = () => {
    drawCount += 1;
    try {
      drawCount = Math.max(drawCount, Number(localStorage.getItem("test-draw-count")) + 1);
      localStorage.setItem("test-draw-count", drawCount);
    } catch {
      // Storage is blocked or full: the count in memory applies.
    }
    return drawCount;
  };

  const drawJitter = createGenerator(seed);
  Math.random = () => drawJitter() / 2 ** 32;
  crypto.getRandomValues = (array) => {
    const drawWord = createGenerator(createGenerator(seed + incrementDrawCount())());
    array.set(Array.from(array, drawWord));
    return array;
  };
}
