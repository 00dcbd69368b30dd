# The stress workload on Godot's Particles2D. Run it with --fixed-fps 60.
# COUNT comes from the environment. It is spared the blur and the fade.
extends Particles2D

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
	add_child(preload("timer.gd").new())
