xof 0303txt 0032
template Extra { <3D82AB44-62DA-11cf-AB39-0020AF71E433> DWORD n; }
Frame root { FrameTransformMatrix { -1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } Frame bone { { loose } }
Material red { 1.;0.;0.;.5;; 8.; 1.;1.;1.;; 0.;0.;0.;; TextureFilename { "a.png"; } }
Mesh loose { 3; 0.;0.;0.;, 0.;1.;0.;, 1.;1.;0.;; 1; 3;0,1,2;; DeclData { 1; 4;0;10;0;; 3; 1,2,3; } }
Mesh { 4; 0.;0.;0.;, 0.;1.;0.;, 1.;1.;0.;, 1.;0.;0.;; 1; 4;0,1,2,3;;
MeshNormals { 1; 0.;0.;-1.;; 1; 4;0,0,0,0;; } MeshTextureCoords { 4; 0.;0.;, 0.;1.;, 1.;1.;, 1.;0.;; }
MeshVertexColors { 1; 2;1.;0.;0.;1.;; } MeshMaterialList { 1; 1; 0;; { red } }
SkinWeights { "bone"; 2; 0,1; 1.,.5; 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } } }