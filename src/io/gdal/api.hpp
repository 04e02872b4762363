#pragma once

// The part of GDAL's C API that lowroad calls, as of release 3.4. It is declared here and opened at
// run time, so that a build needs no GDAL and works with whichever is installed later.

#include <cstddef>
#include <cstdint>

namespace lowroad::gdal {

using Handle = void*;
using Text = const char*;
/// Ends in a null.
using TextList = const char* const*;

/// `CPLXMLNode`.
struct XmlNode {
  int type;  ///< 0 for an element.
  char* value;
  XmlNode* next;
  XmlNode* child;
};

/// `GDALColorEntry`.
struct Colour {
  short red, green, blue, alpha;
};

/// `CPLHTTPResult`, with room for the members that are left at zero.
struct FetchResult {
  int status;
  char* content_type;
  char* error;
  void* rest[16];
};

using ErrorHandler = void (*)(int, int, Text);
using Fetcher = FetchResult* (*)(Text, TextList, void*, void*, void*, void*, void*);
using Transformer = int (*)(void*, int, int, double*, double*, double*, int*);

inline constexpr int failure = 3;
inline constexpr unsigned to_update = 0x01;
inline constexpr unsigned as_raster = 0x02, as_vector = 0x04, as_arrays = 0x10, verbosely = 0x40;
inline constexpr int to_read = 0, to_write = 1;
inline constexpr int byte_type = 1, unknown_type = 0;

/// `OGRFieldType`.
inline constexpr int whole_field = 0, real_field = 2, text_field = 4, long_field = 12;

/// `OGRwkbGeometryType`, without heights.
namespace wkb {
inline constexpr unsigned point = 1, line = 2, polygon = 3, lines = 5, polygons = 6, triangle = 17,
                          none = 100, ring = 101, with_heights = 0x8000'0000;
}

// clang-format off
#define LOWROAD_GDAL_FUNCTIONS(X) \
  X(CPLErrorReset, void()) \
  X(CPLGetLastErrorMsg, Text()) \
  X(CPLGetLastErrorType, int()) \
  X(CPLGetThreadLocalConfigOption, Text(Text, Text)) \
  X(CPLSetThreadLocalConfigOption, void(Text, Text)) \
  X(CPLSetConfigOption, void(Text, Text)) \
  X(CPLQuietErrorHandler, void(int, int, Text)) \
  X(CPLSetErrorHandler, ErrorHandler(ErrorHandler)) \
  X(CPLPushErrorHandler, void(ErrorHandler)) \
  X(CPLPopErrorHandler, void()) \
  X(CPLHTTPSetFetchCallback, void(Fetcher, void*)) \
  X(CPLHTTPPushFetchCallback, int(Fetcher, void*)) \
  X(CPLHTTPPopFetchCallback, int()) \
  X(CPLParseXMLFile, XmlNode*(Text)) \
  X(CPLParseXMLString, XmlNode*(Text)) \
  X(CPLGetXMLValue, Text(const XmlNode*, Text, Text)) \
  X(CPLDestroyXMLNode, void(XmlNode*)) \
  X(CPLTestBoolean, int(Text)) \
  X(CPLCopyFile, int(Text, Text)) \
  X(CSLDestroy, void(char**)) \
  X(CSLLoad, char**(Text)) \
  X(CSLSetNameValue, char**(char**, Text, Text)) \
  X(CSLTokenizeString2, char**(Text, Text, int)) \
  X(VSIFree, void(void*)) \
  X(VSIFOpenL, Handle(Text, Text)) \
  X(VSIFReadL, std::size_t(void*, std::size_t, std::size_t, Handle)) \
  X(VSIFSeekL, int(Handle, std::uint64_t, int)) \
  X(VSIFTellL, std::uint64_t(Handle)) \
  X(VSIFCloseL, int(Handle)) \
  X(VSIFileFromMemBuffer, Handle(Text, const void*, std::uint64_t, int)) \
  X(VSIGetMemFileBuffer, const char*(Text, std::uint64_t*, int)) \
  X(VSIReadDir, char**(Text)) \
  X(VSIMkdir, int(Text, long)) \
  X(VSIRmdirRecursive, int(Text)) \
  X(GDALAllRegister, void()) \
  X(GDALGetDriverCount, int()) \
  X(GDALGetDriverByName, Handle(Text)) \
  X(GDALDeregisterDriver, void(Handle)) \
  X(GDALDestroyDriver, void(Handle)) \
  X(GDALGetCacheMax64, std::int64_t()) \
  X(GDALSetCacheMax64, void(std::int64_t)) \
  X(GDALIdentifyDriverEx, Handle(Text, unsigned, TextList, TextList)) \
  X(GDALOpenEx, Handle(Text, unsigned, TextList, TextList, TextList)) \
  X(GDALCreate, Handle(Handle, Text, int, int, int, int, TextList)) \
  X(GDALCreateCopy, Handle(Handle, Text, Handle, int, TextList, void*, void*)) \
  X(GDALClose, void(Handle)) \
  X(GDALGetDescription, Text(Handle)) \
  X(GDALGetMetadata, TextList(Handle, Text)) \
  X(GDALGetMetadataItem, Text(Handle, Text, Text)) \
  X(GDALGetDatasetDriver, Handle(Handle)) \
  X(GDALGetFileList, char**(Handle)) \
  X(GDALGetRasterCount, int(Handle)) \
  X(GDALGetRasterBand, Handle(Handle, int)) \
  X(GDALAddBand, int(Handle, int, TextList)) \
  X(GDALGetGeoTransform, int(Handle, double*)) \
  X(GDALSetGeoTransform, int(Handle, const double*)) \
  X(GDALGetProjectionRef, Text(Handle)) \
  X(GDALGetSpatialRef, Handle(Handle)) \
  X(GDALSetSpatialRef, int(Handle, Handle)) \
  X(GDALGetDataTypeByName, int(Text)) \
  X(GDALGetDataTypeSizeBytes, int(int)) \
  X(GDALDataTypeIsComplex, int(int)) \
  X(GDALGetRasterDataType, int(Handle)) \
  X(GDALGetRasterBandXSize, int(Handle)) \
  X(GDALGetRasterBandYSize, int(Handle)) \
  X(GDALGetBlockSize, void(Handle, int*, int*)) \
  X(GDALGetRasterNoDataValue, double(Handle, int*)) \
  X(GDALSetRasterNoDataValue, int(Handle, double)) \
  X(GDALGetRasterScale, double(Handle, int*)) \
  X(GDALGetRasterOffset, double(Handle, int*)) \
  X(GDALGetRasterColorTable, Handle(Handle)) \
  X(GDALGetColorEntry, const Colour*(Handle, int)) \
  X(GDALGetRasterUnitType, Text(Handle)) \
  X(GDALSetRasterUnitType, int(Handle, Text)) \
  X(GDALGetMaskBand, Handle(Handle)) \
  X(GDALGetMaskFlags, int(Handle)) \
  X(GDALFlushRasterCache, int(Handle)) \
  X(GDALRasterIO, int(Handle, int, int, int, int, int, void*, int, int, int, int, int)) \
  X(GDALDatasetGetRootGroup, Handle(Handle)) \
  X(GDALGroupResolveMDArray, Handle(Handle, Text, Text, TextList)) \
  X(GDALGroupRelease, void(Handle)) \
  X(GDALMDArrayGetDimensions, Handle*(Handle, std::size_t*)) \
  X(GDALMDArrayGetUnit, Text(Handle)) \
  X(GDALMDArrayRelease, void(Handle)) \
  X(GDALDimensionGetIndexingVariable, Handle(Handle)) \
  X(GDALReleaseDimensions, void(Handle*, std::size_t)) \
  X(GDALCreateWarpOptions, Handle()) \
  X(GDALDestroyWarpOptions, void(Handle)) \
  X(GDALReprojectImage, int(Handle, Text, Handle, Text, int, double, double, void*, void*, Handle)) \
  X(GDALRasterizeGeometries, int(Handle, int, const int*, int, const Handle*, Transformer, void*, const double*, TextList, void*, void*)) \
  X(GDALPolygonize, int(Handle, Handle, Handle, int, TextList, void*, void*)) \
  X(GDALDatasetGetLayerCount, int(Handle)) \
  X(GDALDatasetGetLayer, Handle(Handle, int)) \
  X(GDALDatasetGetLayerByName, Handle(Handle, Text)) \
  X(GDALDatasetCreateLayer, Handle(Handle, Text, Handle, unsigned, TextList)) \
  X(OSRNewSpatialReference, Handle(Text)) \
  X(OSRRelease, void(Handle)) \
  X(OSRSetAxisMappingStrategy, void(Handle, int)) \
  X(OSRImportFromWkt, int(Handle, Text*)) \
  X(OSRImportFromESRI, int(Handle, char**)) \
  X(OSRSetFromUserInput, int(Handle, Text)) \
  X(OSRExportToWktEx, int(Handle, char**, TextList)) \
  X(OSRCopyGeogCSFrom, int(Handle, Handle)) \
  X(OSRSetAngularUnits, int(Handle, Text, double)) \
  X(OSRIsGeographic, int(Handle)) \
  X(OSRIsLocal, int(Handle)) \
  X(OSRIsSame, int(Handle, Handle)) \
  X(OSRGetLinearUnits, double(Handle, char**)) \
  X(OSRSetPROJEnableNetwork, void(int)) \
  X(OSRSetPROJSearchPaths, void(TextList)) \
  X(OCTNewCoordinateTransformation, Handle(Handle, Handle)) \
  X(OCTDestroyCoordinateTransformation, void(Handle)) \
  X(OCTTransformEx, int(Handle, int, double*, double*, double*, int*)) \
  X(OGR_L_GetName, Text(Handle)) \
  X(OGR_L_GetGeomType, unsigned(Handle)) \
  X(OGR_L_GetSpatialRef, Handle(Handle)) \
  X(OGR_L_GetLayerDefn, Handle(Handle)) \
  X(OGR_L_GetFIDColumn, Text(Handle)) \
  X(OGR_L_ResetReading, void(Handle)) \
  X(OGR_L_GetNextFeature, Handle(Handle)) \
  X(OGR_L_CreateField, int(Handle, Handle, int)) \
  X(OGR_L_CreateFeature, int(Handle, Handle)) \
  X(OGR_L_StartTransaction, int(Handle)) \
  X(OGR_L_CommitTransaction, int(Handle)) \
  X(OGR_FD_GetFieldCount, int(Handle)) \
  X(OGR_FD_GetFieldDefn, Handle(Handle, int)) \
  X(OGR_FD_GetFieldIndex, int(Handle, Text)) \
  X(OGR_Fld_Create, Handle(Text, int)) \
  X(OGR_Fld_Destroy, void(Handle)) \
  X(OGR_Fld_GetNameRef, Text(Handle)) \
  X(OGR_Fld_GetType, int(Handle)) \
  X(OGR_F_Create, Handle(Handle)) \
  X(OGR_F_Destroy, void(Handle)) \
  X(OGR_F_GetFID, std::int64_t(Handle)) \
  X(OGR_F_GetNativeData, Text(Handle)) \
  X(OGR_F_GetGeometryRef, Handle(Handle)) \
  X(OGR_F_SetGeometryDirectly, int(Handle, Handle)) \
  X(OGR_F_IsFieldSetAndNotNull, int(Handle, int)) \
  X(OGR_F_GetFieldAsString, Text(Handle, int)) \
  X(OGR_F_GetFieldAsDouble, double(Handle, int)) \
  X(OGR_F_SetFieldString, void(Handle, int, Text)) \
  X(OGR_F_SetFieldDouble, void(Handle, int, double)) \
  X(OGR_GT_Flatten, unsigned(unsigned)) \
  X(OGR_G_CreateGeometry, Handle(unsigned)) \
  X(OGR_G_CreateFromWkb, int(const void*, Handle, Handle*, int)) \
  X(OGR_G_DestroyGeometry, void(Handle)) \
  X(OGR_G_GetGeometryType, unsigned(Handle)) \
  X(OGR_G_GetGeometryCount, int(Handle)) \
  X(OGR_G_GetGeometryRef, Handle(Handle, int)) \
  X(OGR_G_AddGeometryDirectly, int(Handle, Handle)) \
  X(OGR_G_GetPointCount, int(Handle)) \
  X(OGR_G_GetPoints, int(Handle, void*, int, void*, int, void*, int)) \
  X(OGR_G_SetPoints, void(Handle, int, const void*, int, const void*, int, const void*, int)) \
  X(OGR_G_CloseRings, void(Handle)) \
  X(OGR_G_IsEmpty, int(Handle)) \
  X(OGR_G_HasCurveGeometry, int(Handle, int)) \
  X(OGR_G_GetLinearGeometry, Handle(Handle, double, TextList)) \
  X(OGR_G_Intersection, Handle(Handle, Handle)) \
  X(OGR_G_Union, Handle(Handle, Handle)) \
  X(OGR_G_Difference, Handle(Handle, Handle)) \
  X(OGR_G_MakeValid, Handle(Handle)) \
  X(OGR_G_PointOnSurface, Handle(Handle)) \
  X(OSRGetPROJEnableNetwork, int()) \
  X(CPLSetXMLValue, int(XmlNode*, Text, Text)) \
  X(CPLSerializeXMLTreeToFile, int(const XmlNode*, Text)) \
  X(VSIReadDirRecursive, char**(Text)) \
  X(GDALDimensionGetName, Text(Handle)) \
  X(GDALMDArrayGetDimensionCount, std::size_t(Handle)) \
  X(GDALMDArrayGetTotalElementsCount, std::uint64_t(Handle)) \
  X(GDALMDArrayRead, int(Handle, const std::uint64_t*, const std::size_t*, const std::int64_t*, const std::ptrdiff_t*, Handle, void*, const void*, std::size_t)) \
  X(GDALExtendedDataTypeCreate, Handle(int)) \
  X(GDALExtendedDataTypeRelease, void(Handle)) \
  X(GDALGroupGetMDArrayNames, char**(Handle, TextList)) \
  X(GDALMDArrayGetAttribute, Handle(Handle, Text)) \
  X(GDALAttributeReadAsString, Text(Handle)) \
  X(GDALAttributeRelease, void(Handle))
// clang-format on

struct Api {
  template <typename Signature>
  using Function = Signature*;
// NOLINTNEXTLINE(bugprone-macro-parentheses): one is a name and the other a type.
#define LOWROAD_DECLARE(name, signature) Function<signature> name = nullptr;
  LOWROAD_GDAL_FUNCTIONS(LOWROAD_DECLARE)
#undef LOWROAD_DECLARE
};

}  // namespace lowroad::gdal
