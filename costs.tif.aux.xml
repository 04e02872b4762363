<PAMDataset>
  <PAMRasterBand band="1">
    <Metadata>
      <MDI key="STATISTICS_MINIMUM">1</MDI>
      <MDI key="STATISTICS_MAXIMUM">9</MDI>
      <MDI key="STATISTICS_MEAN">5.0773504273504</MDI>
      <MDI key="STATISTICS_STDDEV">2.5722881805969</MDI>
      <MDI key="STATISTICS_VALID_PERCENT">97.5</MDI>
    </Metadata>
  </PAMRasterBand>
</PAMDataset>
