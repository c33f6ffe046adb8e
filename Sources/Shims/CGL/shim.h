// The types and constants of EGL and OpenGL ES. The functions are looked up at run time, so nothing is linked.
#ifndef BIPACK_CGL_SHIM_H
#define BIPACK_CGL_SHIM_H

#define EGL_EGL_PROTOTYPES 0
#define GL_GLES_PROTOTYPES 0
#define EGL_NO_X11

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#endif
