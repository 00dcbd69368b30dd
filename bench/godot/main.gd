# The stress workload on Godot's Particles2D. Run it with --fixed-fps 60.
# COUNT and FRAMES come from the environment. It is spared the blur and the fade.
extends Particles2D

const WARM_UP = 3
var times = []
var last = 0

func _ready():
	var motion = ParticlesMaterial.new()
	motion.flag_disable_z = true
	motion.emission_shape = ParticlesMaterial.EMISSION_SHAPE_BOX
	motion.emission_box_extents = Vector3(960, 540, 0)
	motion.spread = 180
	motion.initial_velocity = 40
	motion.initial_velocity_random = 1
	motion.gravity = Vector3(0, 8, 0)
	motion.damping = 20
	motion.tangential_accel = 30
	motion.radial_accel = -15
	motion.color = Color(0.05, 0.03, 0.01)
	motion.hue_variation = 1
	motion.hue_variation_random = 1
	process_material = motion
	material = CanvasItemMaterial.new()
	material.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	position = Vector2(960, 540)
	visibility_rect = Rect2(-960, -540, 1920, 1080)
	lifetime = 4
	explosiveness = 1
	amount = int(OS.get_environment("COUNT"))

func _process(_delta):
	var now = OS.get_ticks_usec()
	times.append((now - last) / 1000.0)
	last = now
	if times.size() == WARM_UP + int(OS.get_environment("FRAMES")):
		var timed = times.slice(WARM_UP, times.size() - 1)
		timed.sort()
		print(to_json({"frame_ms": {"median": timed[timed.size() / 2]}}))
		get_tree().quit()
