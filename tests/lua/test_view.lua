-- The camera and animation, as a script sees them. Their pixels are in ../e2e.
local t = require("harness")

t.test("the camera starts at the centre, and a restart puts it back", function()
  camera.x, camera.y, camera.zoom = 5, 6, 2
  t.equal({ camera.x, camera.y, camera.zoom }, { 5, 6, 2 })
  game.restart()
  t.wait()
  t.equal({ camera.x, camera.y, camera.zoom }, { 640, 360, 1 })
end)

t.test("view bounds follow the camera and its zoom", function()
  pool.define("stray", { speed = 60, bounds = { view = 10 } })
  camera.x, camera.y, camera.zoom = 5000, 0, 2
  local stray = pool.get("stray", 5320, 0)
  t.wait(9)
  assert(pool.alive(stray))
  t.wait(3)
  assert(not pool.alive(stray))
end)

t.test("wrong camera values are named errors", function()
  t.fails("camera.zoom", function() camera.zoom = 0 end)
  t.fails("finite", function() camera.x = 0 / 0 end)
  t.fails({ "zom", "zoom" }, function() camera.zom = 1 end)
end)

t.test("frames advance at fps, loop, and start afresh in each life", function()
  pool.define("reel", { sprite = "glow.png", frames = 4, fps = 10, max = 1 })
  local reel, frames = pool.get("reel"), {}
  for i = 1, 6 do
    frames[i] = reel.frame
    t.wait(6)
  end
  t.equal(frames, { 1, 2, 3, 4, 1, 2 })
  pool.release(reel)
  t.equal(pool.get("reel").frame, 1)
end)

t.test("an animation that cannot play is refused", function()
  t.fails("fps needs frames", pool.define, "still", { sprite = "glow.png", fps = 10 })
  t.fails({ "frames (7)", "width of 'glow.png'" }, pool.define, "torn",
    { sprite = "glow.png", frames = 7 })
end)

t.test("without fps the game picks the frame", function()
  pool.define("pose", { sprite = "glow.png", frames = 4 })
  local pose = pool.get("pose", { frame = 3 })
  t.wait(30)
  t.equal(pose.frame, 3)
  t.fails("frame", function() pose.frame = 0 end)
end)
