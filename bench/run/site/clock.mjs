// Times the steps between two clicks by the page's own clock, so that both contenders are timed alike.
let started = 0;
document.getElementById("start").onclick = () => (started = performance.now());
document.getElementById("stop").onclick = () => (document.getElementById("elapsed").textContent = (performance.now() - started).toFixed(1));
