-- The stress workload on LÖVE's ParticleSystem, with a fixed time step.
-- COUNT and FRAMES come from the environment. It is spared the blur.

function love.run()
  local count, frames = tonumber(os.getenv("COUNT")), tonumber(os.getenv("FRAMES"))
  local pixel = love.image.newImageData(1, 1)
  pixel:setPixel(0, 0, 1, 1, 1, 1)

  local particles = love.graphics.newParticleSystem(love.graphics.newImage(pixel), count)
  particles:setPosition(960, 540)
  particles:setEmissionArea("uniform", 960, 540)
  particles:setParticleLifetime(3.5, 4.5)
  particles:setSpread(2 * math.pi)
  particles:setSpeed(0, 40)
  particles:setLinearAcceleration(0, 8)
  particles:setLinearDamping(1)
  particles:setTangentialAcceleration(30)
  particles:setRadialAcceleration(-15)
  particles:setColors(0.05, 0.03, 0.01, 1, 0.01, 0.03, 0.05, 1)
  particles:emit(count)
  particles:setEmissionRate(count / 4)

  local canvas = love.graphics.newCanvas(1920, 1080)
  local times = {}
  for frame = 0, frames do
    local start = love.timer.getTime()
    particles:update(1 / 60)
    canvas:renderTo(function()
      love.graphics.setBlendMode("alpha")
      love.graphics.setColor(0, 0, 0, 0.43)
      love.graphics.rectangle("fill", 0, 0, 1920, 1080)
      love.graphics.setBlendMode("add")
      love.graphics.setColor(1, 1, 1, 1)
      love.graphics.draw(particles)
    end)
    canvas:newImageData(1, 1, 0, 0, 1, 1) -- Reading a pixel waits for the drawing.
    times[frame] = (love.timer.getTime() - start) * 1000 -- Frame 0 falls outside the list.
  end
  table.sort(times)
  print(string.format('{"frame_ms": {"median": %f}}', times[math.floor(frames / 2) + 1]))
  return function() return 0 end
end
