# The emitter, forces and colours that the 2D and 3D workloads share.
extends Reference

static func of(extents, gravity):
	var motion = ParticlesMaterial.new()
	motion.emission_shape = ParticlesMaterial.EMISSION_SHAPE_BOX
	motion.emission_box_extents = extents
	motion.spread = 180
	motion.initial_velocity = 40
	motion.initial_velocity_random = 1
	motion.gravity = Vector3(0, gravity, 0)
	motion.damping = 20
	motion.tangential_accel = 30
	motion.radial_accel = -15
	motion.color = Color(0.05, 0.03, 0.01)
	motion.hue_variation = 1
	motion.hue_variation_random = 1
	return motion
