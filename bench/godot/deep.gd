# The stress-3d workload on Godot's Particles, as unlit points of one pixel, which are its cheapest.
extends Particles

func _ready():
	get_viewport().usage = Viewport.USAGE_3D_NO_EFFECTS
	var motion = ParticlesMaterial.new()
	motion.emission_shape = ParticlesMaterial.EMISSION_SHAPE_BOX
	motion.emission_box_extents = Vector3(800, 450, 300)
	motion.spread = 180
	motion.initial_velocity = 40
	motion.initial_velocity_random = 1
	motion.gravity = Vector3(0, -8, 0)
	motion.damping = 20
	motion.tangential_accel = 30
	motion.radial_accel = -15
	motion.color = Color(0.05, 0.03, 0.01)
	motion.hue_variation = 1
	motion.hue_variation_random = 1
	process_material = motion

	var look = SpatialMaterial.new()
	look.flags_unshaded = true
	look.flags_use_point_size = true
	look.vertex_color_use_as_albedo = true
	look.params_blend_mode = SpatialMaterial.BLEND_MODE_ADD
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PoolVector3Array([Vector3()])
	var point = ArrayMesh.new()
	point.add_surface_from_arrays(Mesh.PRIMITIVE_POINTS, arrays)
	point.surface_set_material(0, look)
	draw_pass_1 = point
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	visibility_aabb = AABB(Vector3(-1000, -1000, -1000), Vector3(2000, 2000, 2000))
	lifetime = 4
	explosiveness = 1
	amount = int(OS.get_environment("COUNT"))

	var camera = Camera.new()
	camera.fov = 40
	camera.far = 5000
	camera.translation = Vector3(0, 0, 1484)
	add_child(camera)
	add_child(preload("timer.gd").new())
