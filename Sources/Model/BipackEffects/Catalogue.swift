/// Every effect. A new one is a file and a line here.
package let effectCatalogue: [any Effect] = [
    ChromaKey(),
    Look(),
    Lut(),
    ColorAdjust(),
    Curves(),
    Invert(),
    Blur(),
    Glow(),
    Sharpen(),
    Grain(),
    Vignette(),
    Pixelate(),
    Shadow(),
    Border(),
    Magnify(),
    Shake(),
    Vortex(),
    Pointillize(),
    UserShader(.effect),
]

package let transitionCatalogue: [any Transition] = [
    Dissolve(),
    Dip(),
    Wipe(),
    Slide(),
    Push(),
    Iris(),
    Zoom(),
    BlurDissolve(),
    UserShader(.transition),
]
